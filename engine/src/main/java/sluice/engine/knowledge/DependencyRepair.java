package sluice.engine.knowledge;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.engine.rejects.Company;
import sluice.sql.Cell;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** Gives dependent columns the value that most rows with the same determinant have. All of it runs on the server. */
public final class DependencyRepair implements Procedure {
    private final Context context;
    private final Session session;
    private final RuleWork work;
    private final List<Cell> determinant;
    private final List<Cell> dependents;

    /** For each dependent, the groups that have a gap or disagree. */
    private final List<TableName> groups = new ArrayList<>();

    private @Nullable TableName tally;

    private DependencyRepair(Context context) {
        this.context = context;
        this.session = context.workspace().session();
        this.work = new RuleWork(context);
        this.determinant = context.arguments().cells("determinant");
        this.dependents =
                context.arguments().cells("dependent").stream().distinct().toList();
        dependents.stream().filter(determinant::contains).findFirst().ifPresent(cell -> {
            throw new Mistake(cell.column().name() + " is in both determinant and dependent. Take it out of one.");
        });
        for (Cell dependent : dependents) {
            groups.add(work.table(
                    "groups" + groups.size(),
                    "AS SELECT %s, %s AS dq_winner, 0::real AS dq_confidence, true AS dq_strong, true AS dq_disputed FROM %s WITH NO DATA"
                            .formatted(
                                    keys((cell, name) -> cell.key() + " AS " + name, ", "),
                                    dependent.key(),
                                    context.stage().from())));
        }
    }

    public static Procedure of(Context context) {
        return new DependencyRepair(context);
    }

    @Override
    public String sql() {
        return "repair(%s)"
                .formatted(Stream.concat(determinant.stream(), dependents.stream())
                        .map(Cell::sql)
                        .collect(joining(", ")));
    }

    @Override
    public Optional<Layer> layer() {
        StringBuilder joins = new StringBuilder();
        Map<String, String> columns = new LinkedHashMap<>();
        List<String> confidences = new ArrayList<>();
        List<String> conflicts = new ArrayList<>();
        for (int i = 0; i < dependents.size(); i++) {
            Cell cell = dependents.get(i);
            String group = "dq_group_" + i;
            joins.append(" LEFT JOIN %s AS %s ON %s"
                    .formatted(
                            groups.get(i).sql(),
                            group,
                            keys((key, name) -> group + "." + name + " = " + key.key(), " AND ")));
            String repairs = "%1$s.dq_strong AND %2$s IS DISTINCT FROM %1$s.dq_winner".formatted(group, cell.key());
            columns.put(
                    cell.column().name(),
                    "CASE WHEN %s THEN %s.dq_winner::%s ELSE %s END"
                            .formatted(repairs, group, cell.column().type(), cell.sql()));
            confidences.add("CASE WHEN %s THEN %s.dq_confidence END".formatted(repairs, group));
            conflicts.add("%1$s.dq_disputed AND NOT %1$s.dq_strong".formatted(group));
        }
        context.arguments()
                .get("confidence_column")
                .ifPresent(name -> columns.put(
                        context.stage().outputName(name.asText()), "least(" + String.join(", ", confidences) + ")"));
        return Optional.of(new Layer(
                joins.toString(),
                columns,
                setting("on_conflict").equals("fail") ? "(" + String.join(" OR ", conflicts) + ")" : null));
    }

    @Override
    public void apply(Check check, Scope rows) {
        String own = tallyOf(rows.prefix(), rows.from(), "true", true);
        TableName counted = work.table("tally", "AS " + own);
        tally = counted;
        // It has the output's columns, which later rules may have changed, so it may not fit.
        publishedRows()
                .ifPresent(from -> session.attempt(() -> session.execute("INSERT INTO " + counted.sql() + " "
                        + tallyOf(
                                "",
                                from,
                                "(%s) IN (SELECT %s FROM %s) AND %s"
                                        .formatted(
                                                keys((cell, name) -> cell.key(), ", "),
                                                keyNames(),
                                                counted.sql(),
                                                check.where() == null
                                                        ? "true"
                                                        : check.where().bracketed()),
                                false))));
        for (int i = 0; i < dependents.size(); i++) {
            session.execute(Scripts.read(
                    DependencyRepair.class,
                    "find-winners",
                    groups.get(i).sql(),
                    counted.sql(),
                    keyNames(),
                    "dq_value_" + i,
                    setting("min_support"),
                    setting("min_confidence")));
        }
    }

    /** Counts each combination of values. Rows that are only evidence count as none of this run's. */
    private String tallyOf(String prefix, String from, String filter, boolean own) {
        return "%sSELECT %s, %s, count(*) AS dq_votes, %s AS dq_rows FROM %s WHERE %s AND %s GROUP BY %s"
                .formatted(
                        prefix,
                        keys((cell, name) -> cell.key() + " AS " + name, ", "),
                        IntStream.range(0, dependents.size())
                                .mapToObj(i -> dependents.get(i).value() + " AS dq_value_" + i)
                                .collect(joining(", ")),
                        own ? "count(*)" : "0",
                        from,
                        keys((cell, name) -> cell.present(), " AND "),
                        filter,
                        IntStream.rangeClosed(1, determinant.size() + dependents.size())
                                .mapToObj(Integer::toString)
                                .collect(joining(", ")));
    }

    /** In a replay the rows are the open rejects alone, so the DQ-stage has a say too. */
    private Optional<String> publishedRows() {
        Stage origin = context.stage().origin();
        if (!Company.isReplayed(origin)) {
            return Optional.empty();
        }
        return session
                .query(
                        "SELECT output_table::text FROM dq.output_tables WHERE purpose NOT IN ('reject', 'further', 'stage') AND etl_job_name = %s AND has_table_privilege(output_table, 'SELECT') ORDER BY output_table DESC"
                                .formatted(work.job()),
                        row -> row.getString(1) + " AS " + Quote.identifier(origin.alias()))
                .stream()
                .findFirst();
    }

    @Override
    public List<String> record(long runId) {
        if (tally == null) {
            return List.of();
        }
        for (int i = 0; i < dependents.size(); i++) {
            Cell dependent = dependents.get(i);
            work.recordChanges(
                    runId,
                    dependent.column().name(),
                    work.isSensitive(determinant) || work.isSensitive(List.of(dependent)),
                    Scripts.read(
                            DependencyRepair.class,
                            "repairs",
                            groups.get(i).sql(),
                            tally.sql(),
                            keyNames(),
                            "dq_value_" + i));
        }
        long repaired = session.one(
                "SELECT coalesce(sum(row_count), 0) FROM dq.value_changes WHERE (run_id, dq_rule_id) = (%d, %s)"
                        .formatted(runId, Quote.literal(context.rule().id())),
                row -> row.getLong(1));
        return repaired == 0
                ? List.of()
                : List.of("Rule %s, in cells: %,d repaired."
                        .formatted(context.rule().id(), repaired));
    }

    private String keyNames() {
        return keys((cell, name) -> name, ", ");
    }

    /** Joins some SQL for each determinant, which is given the cell and its name in the working tables. */
    private String keys(BiFunction<Cell, String, String> sql, String separator) {
        return IntStream.range(0, determinant.size())
                .mapToObj(i -> sql.apply(determinant.get(i), "dq_key_" + i))
                .collect(joining(separator));
    }

    private String setting(String name) {
        return context.text(name);
    }
}
