package sluice.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.engine.verdict.Workspace;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.Table;
import sluice.sql.TableName;

/**
 * A job's shaping rules, as a temporary view for each on top of the last, and the table that the top one fills. The
 * server flattens the views, so the rows are shaped in one scan, and each value is worked out once whoever reads it.
 */
public final class Shaping {
    private final Workspace workspace;
    private final Session session;
    private final Stage origin;
    private final List<Step> steps = new ArrayList<>();
    private final List<String> hidden = new ArrayList<>();
    private final boolean keepsOriginals;
    private Stage top;

    /**
     * One view.
     *
     * @param check absent for columns that are only reserved
     * @param carried the columns of the view below that are no part of the row
     */
    public record Step(@Nullable Check check, Layer layer, Stage input, TableName view, List<String> carried) {
        /** True for a row that breaks the rule without raising. */
        public Optional<String> failureColumn() {
            return check == null || layer.failsIf() == null
                    ? Optional.empty()
                    : Optional.of("dq_failed_" + check.number());
        }

        /** Each is NULL, or keeps the old value, for a row that the rule's where leaves out. */
        public Map<String, String> expressions() {
            Map<String, String> all = new LinkedHashMap<>(layer.columns());
            failureColumn().ifPresent(column -> all.put(column, requireNonNull(layer.failsIf())));
            if (check != null && layer.selects() != null) {
                all.put("dq_selected_" + check.number(), layer.selects());
            }
            SqlText where = check == null ? null : check.where();
            if (where != null) {
                all.replaceAll((column, sql) -> "CASE WHEN %s THEN %s%s END"
                        .formatted(
                                where.bracketed(),
                                sql,
                                input.table()
                                        .find(column)
                                        .map(old -> " ELSE " + input.cell(old).sql())
                                        .orElse("")));
            }
            return all;
        }

        /** @param value what to make of each column's expression */
        public String definition(String moreJoins, BinaryOperator<String> value) {
            Map<String, String> select = new LinkedHashMap<>();
            String alias = Quote.identifier(input.alias()) + ".";
            Stream.of(input.rowId().systemColumns(), input.table().columnNames(), carried)
                    .flatMap(List::stream)
                    .forEach(column -> select.put(column, alias + Quote.identifier(column)));
            input.rowId().carriedFrom().forEach((column, from) -> select.put(column, alias + from));
            layer.columns().keySet().stream()
                    .filter(column -> input.origin().table().find(column).isPresent())
                    .forEach(column -> select.putIfAbsent(
                            Shape.originalOf(input.origin(), column), alias + Quote.identifier(column)));
            expressions().forEach((column, sql) -> select.put(column, value.apply(column, sql)));
            return "CREATE OR REPLACE TEMP VIEW %s AS\nSELECT %s\nFROM %s %s %s"
                    .formatted(
                            view.table(),
                            select.entrySet().stream()
                                    .map(each -> each.getValue() + " AS " + Quote.identifier(each.getKey()))
                                    .collect(joining(", ")),
                            rows(),
                            layer.joins(),
                            moreJoins);
        }

        /** OFFSET 0 keeps the planner from copying a shared expression into each of its uses. */
        private String rows() {
            if (layer.shared().isEmpty()) {
                return input.from();
            }
            String shared = layer.shared().entrySet().stream()
                    .map(each -> each.getValue() + " AS " + each.getKey())
                    .collect(joining(", "));
            return "(SELECT %s*, %s FROM %s OFFSET 0) AS %s"
                    .formatted(
                            input.shape() == null ? input.rowId().of(input.alias()) + ", " : "",
                            shared,
                            input.from(),
                            Quote.identifier(input.alias()));
        }

        public String definition() {
            return definition("", (column, sql) -> sql);
        }
    }

    /** @param keepsOriginals whether the stored rows must also hold the values that rules have written over */
    Shaping(Workspace workspace, Stage origin, boolean keepsOriginals) {
        this.keepsOriginals = keepsOriginals;
        this.workspace = workspace;
        this.session = workspace.session();
        this.origin = origin;
        this.top = origin;
    }

    /** The rows as the rules so far leave them. */
    Stage top() {
        return top;
    }

    void add(@Nullable Check check, Layer layer) {
        layer.columns().keySet().forEach(Shaping::requireFreeName);
        if (steps.isEmpty() && origin.isCopy()) {
            // A replay's rows bring their reject's identity along.
            hidden.addAll(beyondTheRow(
                    new Catalog(session).require(origin.source()).table(),
                    origin.table().columnNames()));
        }
        Step step = new Step(check, layer, top, workspace.view("shape_" + steps.size()), List.copyOf(hidden));
        session.attempt(() -> session.execute(step.definition())).ifPresent(error -> {
            throw new Mistake(error.fullText()
                    + (error.isAny("42804") && check != null && check.where() != null
                            ? " With where, a column cannot change its type: write to a new one."
                            : ""));
        });
        Set<String> names = new LinkedHashSet<>(top.table().columnNames());
        names.addAll(layer.columns().keySet());
        Table view = new Catalog(session).require(step.view()).table();
        if (check != null
                && (layer.failsIf() != null
                        || !check.procedure().orElseThrow().expressions().isEmpty())
                && layer.joins().isEmpty()) {
            layer.columns().keySet().forEach(column -> requireNullable(view.column(column)));
        }
        hidden.clear();
        hidden.addAll(beyondTheRow(view, names));
        hidden.removeAll(origin.rowId().systemColumns());

        Map<String, Set<String>> sources =
                new HashMap<>(top.shape() == null ? Map.of() : top.shape().sources());
        Set<String> read = check == null ? Set.of() : Set.copyOf(check.sourceColumns());
        layer.columns()
                .keySet()
                .forEach(column -> sources.put(
                        column,
                        Stream.concat(read.stream(), top.sourcesOf(column).stream())
                                .collect(Collectors.toSet())));
        top = new Stage(
                origin.relation(),
                step.view(),
                origin.rowId().carried(),
                new Shape(origin, names.stream().map(view::column).toList(), sources));
        steps.add(step);
    }

    private static List<String> beyondTheRow(Table table, Collection<String> row) {
        return table.columnNames().stream()
                .filter(name -> !row.contains(name) && !Flags.ALL.contains(name))
                .toList();
    }

    private void requireNullable(Column output) {
        if (!output.type().equals(output.baseType())
                && session.attempt(() -> session.execute("SELECT NULL::" + output.type()))
                        .isPresent()) {
            throw new Mistake(
                    "%s takes no NULL, which a row that breaks the rule would get. Use %s, and a Not_Null rule."
                            .formatted(output.type(), output.baseType()));
        }
    }

    private static void requireFreeName(String column) {
        boolean taken = Flags.ALL.contains(column)
                || Flags.REJECT_ONLY.contains(column)
                || column.matches("ctid|tableoid|[xc]m(in|ax)|dq_(was|failed|selected|source)_.*");
        if (taken || column.isEmpty() || !new TableName(null, column).fits()) {
            throw new Mistake(
                    "An output column cannot be called \"" + column + "\". Choose another name, of at most 63 bytes.");
        }
    }

    /** The rows that checks see. Where there is shaping, it is a table that stays empty until {@link #store()}. */
    Stage finish() {
        if (steps.isEmpty()) {
            return origin;
        }
        return new Stage(
                origin.relation(),
                workspace.table("shaped", "AS " + query() + " WITH NO DATA"),
                top.rowId(),
                top.shape());
    }

    public List<Step> steps() {
        return steps;
    }

    /** True for a shaped row that a rule wants for its further table. */
    public String selectionOf(Check check) {
        String column = "dq_selected_" + check.number();
        return hidden.contains(column) ? "(" + column + " IS TRUE)" : "true";
    }

    public void store() {
        // Made afresh, as only CREATE TABLE AS gets parallel workers.
        workspace.table("shaped", "AS " + query());
    }

    public String query() {
        return "SELECT %s, %s FROM %s"
                .formatted(
                        top.columnList(),
                        hidden.stream()
                                .filter(column -> keepsOriginals || !column.startsWith("dq_was_"))
                                .map(Quote::identifier)
                                .collect(joining(", ")),
                        top.source().sql());
    }
}
