package sluice.engine.knowledge;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Scope;
import sluice.metadata.Json;
import sluice.sql.Cell;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** The working table of one Domain_Cleanse rule: a verdict on each distinct value that needs one. */
final class ValueVerdicts {
    /** More than a steward would read. The commonest values are asked about first. */
    private static final int MOST_SUGGESTIONS = 1000;

    private final Procedure.Context context;
    private final Session session;
    private final RuleWork work;
    private final Domain domain;
    private final List<Cell> cells;
    private final Function<String, Verdict> judge;
    private final TableName table;
    private final boolean sensitive;
    private long rows;
    private long values;
    private long matched;
    private long cached;

    private record Found(String key, long rows, @Nullable String verdict) {}

    ValueVerdicts(Procedure.Context context, Domain domain, List<Cell> cells, Function<String, Verdict> judge) {
        this.context = context;
        this.session = context.workspace().session();
        this.work = new RuleWork(context);
        this.domain = domain;
        this.cells = cells;
        this.judge = judge;
        this.sensitive = work.isSensitive(cells);
        this.table = work.table("cleansed", """
                (dq_key text COLLATE "C", dq_rows bigint, dq_status text, dq_output text, dq_parts jsonb,
                 dq_suggested text, dq_confidence real, dq_reason text, dq_to_cache jsonb)""");
    }

    TableName table() {
        return table;
    }

    /** A row's value as one text. */
    String key() {
        String texts = cells.stream().map(Cell::text).collect(joining(", "));
        return "(" + (cells.size() == 1 ? texts : "array_to_json(ARRAY[" + texts + "])::text") + " COLLATE \"C\")";
    }

    /** @param demands conditions on dq_parts that make a value invalid when false, each with its reason */
    void fill(Scope scope, Map<String, String> demands) {
        rows = 0;
        values = 0;
        matched = 0;
        cached = 0;
        session.execute("TRUNCATE " + table.sql());
        TableName distinct = work.table(
                "values",
                "AS %sSELECT %s AS dq_key, count(*) AS dq_rows FROM %s GROUP BY 1"
                        .formatted(scope.prefix(), key(), scope.from()));
        // An author who tries a rule may not read the cache.
        boolean useCache = !sensitive && session.ask("has_table_privilege('dq.cleansing_cache', 'SELECT')");
        String cache = useCache
                ? "SELECT source, verdict FROM dq.cleansing_cache WHERE (etl_job_name, domain_name, fingerprint) = (%s, %s, %s)"
                        .formatted(work.job(), Quote.literal(domain.name()), fingerprint())
                : "SELECT '' AS source, NULL AS verdict WHERE false";
        // A cursor is otherwise planned for its first rows, which here means a nested loop.
        session.set("cursor_tuple_fraction", "1");
        session.execute("SET LOCAL enable_nestloop = off");
        session.inBatches(
                "SELECT dq_key, dq_rows, verdict FROM %s LEFT JOIN (%s) AS cache ON source = dq_key WHERE dq_key IS NOT NULL"
                        .formatted(distinct.sql(), cache),
                row -> new Found(row.getString(1), row.getLong(2), row.getString(3)),
                batch -> judgeAll(batch, !demands.isEmpty()));
        session.execute("SET LOCAL enable_nestloop TO DEFAULT");
        demands.forEach(this::demand);
        session.execute((parses() ? "" : "DELETE FROM %1$s WHERE dq_status = 'correct' AND dq_to_cache IS NULL; ")
                .concat("ANALYZE %1$s (dq_key, dq_status)")
                .formatted(table.sql()));
    }

    private void judgeAll(List<Found> batch, boolean keepCorrect) {
        ArrayNode verdicts = JsonNodeFactory.instance.arrayNode();
        for (Found found : batch) {
            if (isMissing(found.key())) {
                continue;
            }
            rows += found.rows();
            values++;
            ObjectNode json;
            if (found.verdict() != null) {
                cached++;
                json = (ObjectNode) Json.parse(found.verdict());
            } else {
                Verdict verdict = judge.apply(found.key());
                if (verdict.status() == Verdict.Status.CORRECT && !keepCorrect && !parses()) {
                    continue;
                }
                matched += verdict.matched() ? 1 : 0;
                json = verdict.json().put("matched", verdict.matched());
            }
            verdicts.add(json.put("key", found.key()).put("rows", found.rows()));
        }
        if (!verdicts.isEmpty()) {
            Batches.send(session, Scripts.read(ValueVerdicts.class, "add-verdicts", table.sql()), verdicts);
        }
    }

    private boolean isMissing(String key) {
        return cells.size() == 1 && cells.get(0).blankIsNull() && key.chars().allMatch(c -> " \t\r\n".indexOf(c) >= 0);
    }

    private boolean parses() {
        return cells.size() == 1 && !domain.parts().isEmpty();
    }

    /** A suggestion stands, since it is the value itself that would break the rule. */
    private void demand(String condition, String reason) {
        Consumer<String> apply = test -> session.execute("""
                UPDATE %s SET (dq_status, dq_output, dq_parts, dq_confidence, dq_reason) = ('invalid', NULL, NULL, NULL, %s)
                WHERE CASE WHEN dq_status NOT IN ('suggested', 'invalid') THEN NOT %s END""".formatted(table.sql(), Quote.literal(reason), test));
        if (session.attempt(() -> apply.accept(condition)).isPresent()) {
            apply.accept("dq.holds_for(" + Quote.literal(condition) + ", dq_parts)");
        }
    }

    /** The same key means another thing to a rule that parses, or to one on a column that is not text. */
    private String fingerprint() {
        return Quote.literal(domain.fingerprint() + " " + cells.size()
                + (cells.get(0).column().isText() ? "t" : ""));
    }

    List<String> record(long runId) {
        String source = cells.size() == 1
                ? "dq_key"
                : "array_to_string(ARRAY(SELECT json_array_elements_text(dq_key::json)), ' | ', '')";
        String name = Quote.literal(domain.name());
        work.recordChanges(
                runId,
                cells.stream().map(cell -> cell.column().name()).collect(joining(", ")),
                sensitive,
                "SELECT NULL::text, %1$s, coalesce(dq_output, %1$s COLLATE \"default\"), dq_suggested, dq_status, dq_confidence, dq_reason, dq_rows FROM %2$s WHERE dq_status <> 'correct'"
                        .formatted(source, table.sql()));
        session.execute(Scripts.read(
                ValueVerdicts.class,
                "remember",
                table.sql(),
                work.job(),
                name,
                fingerprint(),
                Quote.literal(domain.fingerprint()),
                Boolean.toString(sensitive),
                parses() ? "dq_output" : source,
                Integer.toString(MOST_SUGGESTIONS),
                Integer.toString(domain.parts().size())));
        return session.one(
                Scripts.read(
                        ValueVerdicts.class,
                        "record-counts",
                        table.sql(),
                        runId + ", " + Quote.literal(context.rule().id()) + ", " + name + ", " + domain.version(),
                        Long.toString(rows),
                        values + ", " + matched + ", " + cached),
                row -> notice(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)));
    }

    private List<String> notice(long corrected, long suggested, long unknown, long invalid) {
        if (corrected + suggested + unknown + invalid == 0) {
            return List.of();
        }
        return List.of("Rule %s, in rows: %,d corrected, %,d suggested, %,d new, %,d invalid.%s"
                .formatted(
                        context.rule().id(),
                        corrected,
                        suggested,
                        unknown,
                        invalid,
                        suggested + unknown == 0 || sensitive
                                ? ""
                                : " See: sluice knowledge pending " + domain.name()));
    }
}
