package sluice.engine.knowledge;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.knowledge.Verdict.Status;
import sluice.engine.plan.Check;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Scope;
import sluice.metadata.Json;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/** Cleanses a column, or the columns of a composite domain, by joining each row to the verdict on its value. */
public final class DomainCleanse implements Procedure {
    private static final String STATUSES =
            Quote.array(Stream.of(Status.values()).map(Status::label).toList()) + "::text[]";

    private final Context context;
    private final Domain domain;
    private final List<Cell> cells;
    private final List<String> outputs;
    private final ValueVerdicts verdicts;
    private final String alias;

    private DomainCleanse(Context context) {
        this.context = context;
        this.domain = Domain.read(context.workspace().session(), text("domain").orElseThrow());
        this.cells = Stream.of("column", "columns")
                .flatMap(name -> context.arguments().cells(name).stream())
                .toList();
        int width = Math.max(1, domain.parts().size());
        List<String> usual = cells.size() == width
                ? cells.stream().map(cell -> cell.column().name()).toList()
                : domain.parts().stream().map(Domain::name).toList();
        this.outputs =
                context
                        .arguments()
                        .get("into")
                        .map(names -> names.valueStream().map(JsonNode::asText).toList())
                        .orElse(usual)
                        .stream()
                        .map(context.stage()::outputName)
                        .toList();
        if ((cells.size() != width && cells.size() != 1)
                || Set.copyOf(outputs).size() != width
                || outputs.size() != width) {
            throw new Mistake("Domain %s takes %d different column%s, in columns and in into."
                    .formatted(domain.name(), width, width == 1 ? "" : "s"));
        }
        domain.requireRulesRun(context.workspace().session());
        this.verdicts = new ValueVerdicts(context, domain, cells, judge());
        this.alias = context.alias();
    }

    public static Procedure of(Context context) {
        return new DomainCleanse(context);
    }

    private Function<String, Verdict> judge() {
        if (domain.parts().isEmpty()) {
            Cleanser cleanser = new Cleanser(domain);
            return source -> cleanser.judge(source, cells.get(0).column().isText());
        }
        Composite composite = new Composite(domain);
        return cells.size() == 1
                ? composite::parse
                : source -> composite.judge(Json.parse(source)
                        .valueStream()
                        .<@Nullable String>map(JsonNode::textValue)
                        .toList());
    }

    @Override
    public String sql() {
        return "cleanse(%s, %s)"
                .formatted(cells.stream().map(Cell::sql).collect(joining(", ")), Quote.literal(domain.name()));
    }

    @Override
    public Optional<Layer> layer() {
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < outputs.size(); i++) {
            columns.put(outputs.get(i), output(i));
        }
        // Correct values are left out of the join, which keeps its hash table small.
        String status = "coalesce(%s.dq_status, 'correct')".formatted(alias);
        named("status_column").ifPresent(column -> columns.put(column, status));
        named("confidence_column").ifPresent(column -> columns.put(column, alias + ".dq_confidence"));
        named("reason_column").ifPresent(column -> columns.put(column, alias + ".dq_reason"));
        named("row_status_column")
                .ifPresent(column -> columns.put(
                        column,
                        existing(column)
                                .map(earlier ->
                                        "(%1$s)[greatest(array_position(%1$s, %2$s), array_position(%1$s, %3$s))]"
                                                .formatted(STATUSES, earlier.text(), status))
                                .orElse(status)));

        List<String> failing = new ArrayList<>(List.of("invalid"));
        String onNew = text("on_new").orElseThrow();
        if (onNew.equals("fail")) {
            failing.add("new");
        }
        if (text("on_suggested").orElse(onNew).equals("fail")) {
            failing.add("suggested");
        }
        return Optional.of(new Layer(
                "LEFT JOIN %1$s AS %2$s ON %2$s.dq_key = %3$s"
                        .formatted(verdicts.table().sql(), alias, verdicts.key()),
                columns,
                "%s.dq_status = ANY (%s)".formatted(alias, Quote.array(failing))));
    }

    private String output(int part) {
        String cleansed =
                domain.parts().isEmpty() ? alias + ".dq_output" : "(%s.dq_parts ->> %d)".formatted(alias, part);
        Optional<Cell> source =
                cells.size() == outputs.size() ? Optional.of(cells.get(part)) : existing(outputs.get(part));
        return typed(part)
                .map(column -> "CASE WHEN %s.dq_status IN ('correct', 'corrected') THEN %s::%s ELSE %s END"
                        .formatted(
                                alias,
                                cleansed,
                                column.type(),
                                source.orElseThrow().sql()))
                .orElseGet(() -> source.map(cell -> "coalesce(%s, %s)".formatted(cleansed, cell.text()))
                        .orElse(cleansed));
    }

    /** The column that an output replaces, where that is not text and so keeps its type. */
    private Optional<Column> typed(int part) {
        return existing(outputs.get(part))
                .map(Cell::column)
                .filter(column -> !column.isText()
                        && (cells.size() != outputs.size()
                                || column.equals(cells.get(part).column())));
    }

    @Override
    public void apply(Check check, Scope rows) {
        Map<String, String> demands = new LinkedHashMap<>();
        domain.conditions().forEach(condition -> demands.put(condition, "breaks the domain's rule"));
        for (int i = 0; i < outputs.size(); i++) {
            String part = "dq_parts ->> " + i;
            typed(i).ifPresent(column -> demands.put(
                    "dq.can_cast(%s, %s)".formatted(part, Quote.literal(column.type())),
                    "its correction does not fit the column's type"));
        }
        verdicts.fill(rows, demands);
    }

    @Override
    public List<String> record(long runId) {
        return verdicts.record(runId);
    }

    private Optional<Cell> existing(String column) {
        return context.stage().table().find(column).map(context.arguments()::cell);
    }

    private Optional<String> named(String parameter) {
        return text(parameter).map(context.stage()::outputName);
    }

    private Optional<String> text(String parameter) {
        return context.arguments().get(parameter).map(JsonNode::asText);
    }
}
