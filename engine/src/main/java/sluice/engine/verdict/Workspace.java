package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Plan;
import sluice.engine.plan.RowId;
import sluice.engine.plan.Scope;
import sluice.engine.plan.SortKey;
import sluice.engine.plan.Stage;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** The temporary tables of one run. They hold only the rows that broke something, and vanish with the transaction. */
public final class Workspace {
    /** A row for each stage row and rule that it broke, with the error if the rule raised. */
    static final String HITS = "pg_temp.sluice_hits";

    public static final String REPEATS = "pg_temp.sluice_repeats";

    static final String RULES = "pg_temp.sluice_rules";
    static final String LISTS = "pg_temp.sluice_lists";

    private final Session session;
    private final RowId rowId;
    private final Scratch scratch;
    private final Set<String> stored = new HashSet<>();
    private boolean large;
    private int lists;

    private Workspace(Session session, Stage stage) {
        this.session = session;
        this.rowId = stage.rowId();
        this.scratch = new Scratch(session, stage);
    }

    public static Workspace create(Session session, Stage stage) {
        session.execute(Scripts.read("workspace", stage.rowId().definition()));
        return new Workspace(session, stage);
    }

    /** Creates a working table that parallel workers can read, in place of any of that name. It takes "(columns)" or "AS query". */
    public TableName table(String name, String definition) {
        return scratch.table(name, definition);
    }

    /** A name for a temporary view. */
    public TableName view(String name) {
        return scratch.view(name);
    }

    /** Drops those tables and views. It must be called before a commit. */
    public void clear() {
        scratch.drop();
    }

    public Session session() {
        return session;
    }

    public boolean large() {
        return large;
    }

    void expect(boolean largeStage) {
        large = largeStage;
    }

    void start(Plan plan) {
        session.execute("INSERT INTO " + RULES + " VALUES "
                + plan.checks().stream()
                        .map(check -> "(%d, %s, %b, %b)"
                                .formatted(
                                        check.number(),
                                        Quote.literal(check.rule().id()),
                                        check.rule().rejects(),
                                        check.phase() == Check.Phase.DE_DUPE))
                        .collect(joining(", ")));
    }

    /** Adds the hits that a query gives as (row, rule number, error). */
    public void collect(String query) {
        if (large) {
            // INSERT ... SELECT gets no parallel workers, and CREATE TABLE AS does.
            store("sluice_found", rowId.columns() + ", rule, error", query);
            session.execute("INSERT INTO " + HITS + " TABLE pg_temp.sluice_found");
        } else {
            session.execute("INSERT INTO " + HITS + " " + query);
        }
    }

    /** Keeps a query's result in a temporary table, in place of any earlier one. Returns its number of rows. */
    public long store(String table, String columns, String query) {
        stored.add(table);
        session.execute("DROP TABLE IF EXISTS pg_temp." + table);
        return session.execute("CREATE TEMP TABLE " + table + " (" + columns + ") ON COMMIT DROP AS " + query);
    }

    public void remember(String table) {
        stored.add(table);
    }

    public void forget(String table) {
        stored.remove(table);
    }

    public boolean has(String table) {
        return stored.contains(table);
    }

    /** Keeps in {@link #REPEATS} each value of a hash that several of the rows share. Returns how many there are. */
    public long storeRepeats(Scope rows, String hash, String filter) {
        return store("sluice_repeats", "dq_hash", """
      %sSELECT dq_hash FROM (SELECT %s FROM %s WHERE %s ORDER BY 1) AS hashed (dq_hash)
      GROUP BY 1 HAVING count(*) > 1""".formatted(rows.prefix(), hash, rows.from(), filter));
    }

    /** A number under which to put an array in {@link #LISTS}, for dq.remembered. */
    int newList() {
        return ++lists;
    }

    /** The condition that a stage row is among the hits that meet a condition. */
    public String isHit(Scope rows, String condition) {
        return "EXISTS (SELECT FROM %s AS dq_hit JOIN %s AS dq_hit_rule USING (rule) WHERE %s AND %s)"
                .formatted(HITS, RULES, rows.stage().rowId().joins(rows.alias(), "dq_hit"), condition);
    }

    /** A join after which dq_failing.dq_row is NULL for a row that no rule has rejected so far. */
    public String joinFailing(Scope rows) {
        return "\n      LEFT JOIN (SELECT DISTINCT %s FROM %s JOIN %s USING (rule) WHERE dq_rejects) AS dq_failing ON %s"
                .formatted(rowId.columns(), HITS, RULES, rows.stage().rowId().joins(rows.alias(), "dq_failing"));
    }

    /** Of the rows that meet a condition, those for which an order raises break the check, with that error. */
    public void collectRaising(Check check, List<SortKey> order, String rows) {
        Guard.collect(
                this,
                check.number(),
                check.scope(),
                Guard.raisesIn(order.stream().map(SortKey::expression).toList()),
                rows);
    }

    /** Drops a check's hits on rows that other rules have rejected. */
    void keepOnlyOnPassingRows(Check check) {
        session.execute(
                "DELETE FROM %1$s WHERE rule = %2$d AND (%3$s) IN (SELECT %3$s FROM %1$s JOIN %4$s USING (rule) WHERE dq_rejects AND rule <> %2$d)"
                        .formatted(HITS, check.number(), rowId.columns(), RULES));
    }

    /** Drops a check's hits on the stage rows that meet a condition. */
    public void dropHits(Check check, String rows) {
        Stage stage = check.scope().stage();
        session.execute("DELETE FROM %s AS dq_hit USING %s WHERE dq_hit.rule = %d AND %s AND %s"
                .formatted(HITS, stage.from(), check.number(), stage.rowId().joins(stage.alias(), "dq_hit"), rows));
    }

    /** Drops the hits on rows that a stage no longer has. */
    public void keepHitsOn(Stage stage) {
        session.execute("DELETE FROM %s AS dq_hit WHERE NOT EXISTS (SELECT FROM %s WHERE %s)"
                .formatted(HITS, stage.from(), stage.rowId().joins(stage.alias(), "dq_hit")));
    }

    /** Gives each of a check's hits that has no error a reason, from an expression over its stage row. */
    void explainHits(Check check, String reason) {
        Stage stage = check.scope().stage();
        session.execute(
                "UPDATE %s AS dq_hit SET error = %s FROM %s WHERE dq_hit.rule = %d AND dq_hit.error IS NULL AND %s"
                        .formatted(
                                HITS,
                                reason,
                                stage.from(),
                                check.number(),
                                stage.rowId().joins(stage.alias(), "dq_hit")));
    }

    /** The ctids of the rows that broke a check. For small tables only. */
    public Set<String> rowsThatBroke(Check check) {
        return Set.copyOf(session.query(
                "SELECT dq_row FROM " + HITS + " WHERE rule = " + check.number(), row -> row.getString(1)));
    }

    /** The first rows that broke a check: the stage's first column, those that the check reads, and any error. */
    public List<Map<String, String>> sampleOf(Check check, int limit) {
        Stage stage = check.scope().stage();
        Set<String> read = check.mentions().names();
        String cells = stage.columns().stream()
                .filter(column -> read.contains(column.name())
                        || column.equals(stage.columns().get(0)))
                .map(column -> "left(" + stage.cell(column).sql() + "::text, 500) AS " + column.sql())
                .collect(joining(", "));
        List<Map<String, String>> rows = session.query(
                """
     SELECT %1$s, dq_hit.error AS dq_error
     FROM (SELECT * FROM %2$s WHERE rule = %3$d ORDER BY %4$s LIMIT %5$d) AS dq_hit JOIN %6$s ON %7$s
     ORDER BY %4$s""".formatted(
                                cells,
                                HITS,
                                check.number(),
                                rowId.columns(),
                                limit,
                                stage.from(),
                                stage.rowId().joins(stage.alias(), "dq_hit")),
                Session::asText);
        if (rows.stream().allMatch(row -> row.get("dq_error") == null)) {
            rows.forEach(row -> row.remove("dq_error"));
        }
        return rows;
    }

    /** Brings each row's flags up to date with the hits so far. */
    void summarize() {
        session.execute(Scripts.read("summarize", rowId.columns()));
        if (large) {
            session.execute("ANALYZE " + Scope.VERDICTS + " (" + rowId.columns() + ", dq_rule_id)");
        }
    }
}
