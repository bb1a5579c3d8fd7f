package sluice.engine.rejects;

import java.util.function.UnaryOperator;
import sluice.engine.Prepared;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Logic;
import sluice.engine.plan.Plan;
import sluice.engine.plan.RowId;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Workspace;
import sluice.sql.Quote;
import sluice.sql.TableName;

/**
 * The rows among which rejects are judged again. A rule that compares a row with the others of its batch needs those
 * others: the DQ-stage has them for the latest batch. An older batch is gone, so there such a verdict stands.
 */
public final class Company {
    private static final TableName TABLE = new TableName("pg_temp", "sluice_replayed");
    /** True for a row of a replay that has been published already. */
    public static final String PUBLISHED = "dq_reject_id IS NULL";

    private final Workspace workspace;
    private final Session session;
    private final Stage stage;
    private final long latestRun;

    Company(Prepared prepared, long latestRun) {
        this.workspace = prepared.workspace();
        this.session = workspace.session();
        this.stage = prepared.plan().stage();
        this.latestRun = latestRun;
    }

    /** An empty stage of the candidates' shape, for the rules to be planned on. */
    static Stage stage(Candidates candidates) {
        candidates
                .session()
                .execute("CREATE TEMP TABLE %s (LIKE %s) ON COMMIT DROP"
                        .formatted(TABLE.table(), Candidates.TABLE.sql()));
        return new Stage(candidates.stage().relation(), TABLE, RowId.PLAIN);
    }

    public static boolean isReplayed(Stage origin) {
        return origin.source().equals(TABLE);
    }

    /** Returns the number of rows to check. Published rows go first, so that a de-dupe by ctid keeps them. */
    long assemble(Plan plan, TableName dqStage) {
        boolean needed =
                plan.checks().stream().anyMatch(check -> comparesRows(check) && !(check.logic() instanceof Logic.Keys));
        // Shaped rows carry their source's address, and these have none. No temporary table reaches such a page.
        boolean carried = stage.rowId().isCarried();
        long published = !needed
                ? 0
                : session.execute("INSERT INTO %1$s (%2$s%3$s) SELECT %2$s%4$s FROM %5$s"
                        .formatted(
                                stage.source().sql(),
                                stage.columnList(),
                                carried ? ", dq_source_row" : "",
                                carried ? ", format('(%s,1)', 2147483648 + row_number() OVER ())::tid" : "",
                                dqStage.sql()));
        long rejects = session.execute(
                "INSERT INTO %s SELECT * FROM %s WHERE dq_barred IS NULL ORDER BY dq_run_id DESC, dq_reject_id"
                        .formatted(stage.source().sql(), Candidates.TABLE.sql()));
        workspace.keepHitsOn(stage);
        return published + rejects;
    }

    /** To be called as soon as a check has been applied, since later ones read its flags. */
    void amend(Check check) {
        if (comparesRows(check) && check.rule().rejects()) {
            add(
                    check,
                    "dq_run_id <> %d AND %s = ANY (string_to_array(dq_broke, ',')) AND NOT %s"
                            .formatted(
                                    latestRun,
                                    Quote.literal(check.rule().id()),
                                    Candidates.correctedIn(check.sourceColumns())));
            if (check.phase() == Check.Phase.DE_DUPE && check.logic() instanceof Logic.Condition) {
                blameDisplacers(check);
            }
        }
        workspace.dropHits(check, PUBLISHED);
    }

    /** Leaves only rejects in the stage. Returns how many. */
    long dismissPublished() {
        session.execute("DELETE FROM " + stage.from() + " WHERE " + PUBLISHED);
        return session.one("SELECT count(*) FROM " + stage.from(), row -> row.getLong(1));
    }

    /**
     * A de-dupe written as an UPDATE may choose a reject over a published row, and does not say which reject. Any that
     * shares a value with that row, in a column that the rule reads, is taken for its duplicate. If none does, all are.
     */
    private void blameDisplacers(Check check) {
        String displaced = PUBLISHED + " AND " + isHit(check);
        UnaryOperator<String> sharesValue = others -> check.columns().stream()
                .map(column -> "lower(btrim(" + stage.cell(column).text() + "))")
                .map(value ->
                        "(%1$s IN (SELECT %1$s FROM %2$s WHERE %3$s)) IS TRUE".formatted(value, stage.from(), others))
                .reduce((one, other) -> one + " OR " + other)
                .orElse("false");
        String rejects = "NOT " + PUBLISHED;
        if (session.ask("EXISTS (SELECT FROM %s WHERE %s)".formatted(stage.from(), displaced))) {
            boolean unexplained = session.ask("EXISTS (SELECT FROM %s WHERE %s AND NOT (%s))"
                    .formatted(stage.from(), displaced, sharesValue.apply(rejects)));
            add(check, unexplained ? rejects : rejects + " AND (" + sharesValue.apply(displaced) + ")");
        }
    }

    private void add(Check check, String rows) {
        workspace.collect("SELECT %s, %d, NULL::text FROM %s WHERE %s AND NOT %s"
                .formatted(stage.rowId().of(stage.alias()), check.number(), stage.from(), rows, isHit(check)));
    }

    private String isHit(Check check) {
        return workspace.isHit(Scope.of(stage, false), "dq_hit.rule = " + check.number());
    }

    /** A rule that reads dq_rule_id rejects whole groups, so the rejects themselves are all the company it needs. */
    private boolean comparesRows(Check check) {
        boolean ownSubquery = check.type().template() == null && check.readsStageInSubquery();
        return check.phase() != Check.Phase.AFTER_RULES
                && (check.phase() == Check.Phase.DE_DUPE || check.logic() instanceof Logic.RowSet || ownSubquery);
    }
}
