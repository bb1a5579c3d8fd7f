package sluice.engine.load;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.engine.load.LoadParameters.Mode;
import sluice.engine.plan.Check;
import sluice.engine.plan.ColumnFeed;
import sluice.engine.plan.Logic;
import sluice.engine.plan.Plan;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.engine.rejects.RowKey;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Verdicts;
import sluice.engine.verdict.Workspace;
import sluice.metadata.Batch;
import sluice.metadata.Json;
import sluice.metadata.LoadStore;
import sluice.metadata.Rule;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.TableName;
import sluice.sql.template.Arguments;
import sluice.sql.template.RuleContext;
import sluice.sql.template.RuleType;

/** A job's warehouse load: it rejects the rows that the target would refuse, and writes the rest, once. */
public final class Load {
    /** What a row that does not fit the warehouse has in dq_rule_id. */
    public static final String RULE_ID = "DQ_LOAD";

    /** The working table of the rejects that earlier runs made of rows in this batch, where there were such runs. */
    public static final String EARLIER_REJECTS = "sluice_old";

    private static final int FEW_ROWS = 100;

    private final Session session;
    private final Stage stage;
    private final RunValues values;
    private final LoadPlan plan;
    private final LoadStore.Route route;
    private final Check check;
    private final TableName rejectTable;

    /** @param rows warehouse rows inserted, updated or deleted */
    public record Result(TableName table, long rows, List<String> notices) {}

    /** The verdicts with the load's own rejects, and the way to write the rows that passed. */
    public record Admitted(Verdicts verdicts, Kept kept, Supplier<Result> write) {}

    /**
     * What the warehouse keeps from earlier runs of a batch, and from their replays.
     *
     * @param grownFrom the first run of the delivery, where an append goes on from one
     * @param columns those by which its rows are recognised
     * @param copies a query for each hash, with how many of this run's rejects that have it are in the warehouse
     */
    public record Kept(Optional<Long> grownFrom, List<String> columns, String copies) {}

    public Load(Session session, Plan rules, RunValues values, TableName dqStageTable, TableName rejectTable) {
        this.rejectTable = rejectTable;
        this.session = session;
        this.stage = rules.stage();
        this.values = values;
        try {
            this.plan = LoadPlan.of(session, stage, values, List.of(dqStageTable, rejectTable));
        } catch (Mistake mistake) {
            throw mistake.in("load_params");
        }
        if (rules.checks().stream().anyMatch(other -> other.rule().id().equals(RULE_ID))) {
            throw new Mistake("A job with a load uses the rule ID " + RULE_ID + " itself. Rename that rule.");
        }
        // The statements are planned now, so that check finds what would fail them.
        new LoadStatements(plan, stage, stage.from(), values.runDate())
                .all()
                .forEach(sql -> session.attempt(() -> session.execute("EXPLAIN " + sql))
                        .ifPresent(error -> {
                            throw new Mistake("load_params: " + error.fullText());
                        }));
        this.route = new LoadStore.Route(
                values.job().name(),
                stage.name().toString(),
                plan.table().toString(),
                plan.fit().target().relation().id(),
                plan.mode().label());
        this.check = check(rules.checks().stream().mapToInt(Check::number).max().orElse(0) + 1);
    }

    public TableName table() {
        return plan.table();
    }

    public Check check() {
        return check;
    }

    private Check check(int number) {
        String message = "does not fit " + plan.table();
        RuleType type =
                new RuleType("Load", RuleType.Kind.FIT, null, List.of(), message, "validity", Json.object(), true);
        Arguments none = new Arguments(
                type, Json.object(), new RuleContext(stage.table(), name -> stage.table(), values.placeholders()));
        Logic logic = plan.fit()
                .logic(plan.keys().stream().map(key -> key.target().name()).toList());
        Rule rule = Rule.unsaved(RULE_ID, stage.name().toString(), type.name(), null, Json.object());
        // The SQL of before may add the parents that a foreign key needs, so the check then has to wait for it.
        Check.Phase phase = plan.before().isEmpty() ? Check.Phase.FIT : Check.Phase.LOAD;
        return new Check(number, rule, type, none, message, phase, Scope.of(stage, false), null, logic);
    }

    /** What a DBA should know about this load before it runs. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (plan.created()) {
            warnings.add(plan.table() + " is not there, so a run creates it, with the stage's types.");
        }
        if (plan.mode() == Mode.REPLACE && plan.keys().isEmpty()) {
            warnings.add(
                    plan.table()
                            + " has no key, so a replace cannot keep the old row of a rejected one. Add \"keys\" to load_params.");
        }
        return warnings;
    }

    /** The verdicts as a run would reach them, but without the SQL of before. */
    public Verdicts rehearse(Evaluator evaluator, Batch batch) {
        return gate(evaluator, Delivery.of(session, stage, plan, route, values.runId(), batch));
    }

    public Readmission readmission() {
        return new Readmission(this, session, stage, plan, values, route);
    }

    TableName rejectTable() {
        return rejectTable;
    }

    void takeTurn() {
        if (!plan.keys().isEmpty() || !plan.fit().uniqueKeys().isEmpty() || plan.mode() == Mode.REPLACE) {
            // Jobs that share a table take turns, so that a key found free is still free when it is written.
            session.execute("SELECT pg_advisory_xact_lock(hashtextextended('sluice load', "
                    + plan.fit().target().relation().id() + "))");
        }
    }

    private Kept kept(Delivery delivery) {
        if (plan.mode() == Mode.APPEND && !delivery.isNew()) {
            return new Kept(Optional.of(delivery.id()), delivery.columns(), delivery.copiesBeyond(passed()));
        }
        // A replace makes the table afresh from the batch, which undoes what a replay had added.
        boolean keepsReleases = plan.mode() != Mode.REPLACE && !plan.created();
        return new Kept(
                Optional.empty(),
                delivery.columns(),
                "SELECT dq_hash, released FROM pg_temp.sluice_closed WHERE " + keepsReleases);
    }

    public Admitted admit(Evaluator evaluator, Batch batch) {
        takeTurn();
        Delivery delivery = Delivery.of(session, stage, plan, route, values.runId(), batch);
        return new Admitted(
                delivery.isNew() && !plan.before().isEmpty()
                        ? gateAfterBefore(evaluator, delivery)
                        : gate(evaluator, delivery),
                kept(delivery),
                () -> write(evaluator, delivery));
    }

    /** before may free keys, so it runs ahead of the gate. A held run must leave the warehouse as it was. */
    private Verdicts gateAfterBefore(Evaluator evaluator, Delivery delivery) {
        session.execute("SAVEPOINT before_load");
        plan.before().forEach(statement -> run("The SQL of before", statement.sql()));
        Verdicts verdicts = gate(evaluator, delivery);
        if (!verdicts.held()) {
            return verdicts;
        }
        session.execute("ROLLBACK TO before_load");
        Verdicts undone = gate(evaluator, delivery);
        return new Verdicts(undone.counts(), undone.results(), verdicts.holds());
    }

    private Verdicts gate(Evaluator evaluator, Delivery delivery) {
        return gate(evaluator, plan, delivery);
    }

    Verdicts gate(Evaluator evaluator, LoadPlan into, Delivery delivery) {
        evaluator.checkLoad(check, new KeyGate(evaluator.workspace(), check, into, delivery)::close);
        return evaluator.judge();
    }

    private Result write(Evaluator evaluator, Delivery delivery) {
        LoadStore loads = session.metadata().loads();
        List<String> notices =
                new ArrayList<>(plan.created() ? List.of("Sluice created " + plan.table() + ".") : warnings());
        long rows = 0;
        String fresh = evaluator.workspace().has(EARLIER_REJECTS) && plan.updatesByKey()
                ? " AND NOT " + wasRejected(delivery, "dq_status = 'released'")
                : "";
        if (delivery.overtaken()) {
            rows = plan.updatesByKey() && evaluator.workspace().has(EARLIER_REJECTS) ? catchUp(evaluator, delivery) : 0;
            notices.add(
                    "Run %d loaded this batch and a later one has been loaded since, so %s %s. To load it again, name it with --batch."
                            .formatted(
                                    delivery.id(),
                                    plan.table(),
                                    rows == 0 ? "is left as it is" : "has taken only rows that were rejected then"));
        } else {
            // A row that a replay has released was perhaps corrected, and must not be written over as it arrived.
            LoadPlan into = hasUnknownKeys(evaluator.workspace()) ? plan.adding() : plan;
            if (!into.equals(plan)) {
                notices.add("The key of a rejected row could not be worked out, and may be any in " + plan.table()
                        + ", so nothing was deleted from it.");
            }
            rows = write(
                    new LoadStatements(
                            into, stage, delivery.rowsToLoad(passed() + fresh, plan.mode()), values.runDate()),
                    evaluator.rows());
            boolean append = plan.mode() == Mode.APPEND;
            List<String> writers = append ? delivery.recordAppended(evaluator.workspace(), passed(), rows) : List.of();
            loads.record(values.runId(), route, new LoadStore.Loaded(delivery.id(), null, delivery.columns(), writers));
            // The reject table has no shaped key to compare.
            RowKey key = plan.rowKey(stage)
                    .filter(found -> found.columns().stream().noneMatch(stage::isShaped))
                    .orElse(null);
            if (key != null && plan.updatesByKey()) {
                long from = new KeyWatch(session, stage, values, rejectTable, key)
                        .note(delivery.rowsToLoad(passed(), plan.mode()), evaluator.rows());
                loads.recordWatch(values.runId(), key.sources(), from);
            }
            if (append && !delivery.isNew()) {
                notices.add("Rows that have been appended since run " + delivery.id()
                        + " were not appended again. If they are new, name the delivery with --batch.");
            }
            if (delivery.isNew() || rows > 0) {
                runAfter();
            }
        }
        loads.recordCount(values.runId(), rows);
        return new Result(plan.table(), rows, notices);
    }

    /** An overtaken batch's rejects that now pass are superseded, so they are loaded now, unless that would put back old values. */
    private long catchUp(Evaluator evaluator, Delivery delivery) {
        LoadStore loads = session.metadata().loads();
        List<Long> watched =
                loads.watchedSince(route, plan.rowKey(stage).orElseThrow().sources(), delivery.id());
        String unbarred =
                "dq_status = 'open' AND dq_run_id = ANY (%1$s) AND (dq_run_id, dq_reject_id) NOT IN (SELECT run_id, dq_reject_id FROM dq.barred_rejects WHERE run_id = ANY (%1$s))"
                        .formatted(Quote.numbers(watched));
        String due = "%s AND %s AND (%s OR NOT %s)"
                .formatted(
                        passed(),
                        wasRejected(delivery, "dq_status = 'open'"),
                        wasRejected(delivery, unbarred),
                        KeyGate.inTarget(plan, KeyGate.same(plan.keys())));
        long rows = write(statements(delivery, due), evaluator.rows());
        if (rows > 0) {
            RowKey key = plan.rowKey(stage).orElseThrow();
            if (key.columns().stream().noneMatch(stage::isShaped)) {
                new KeyWatch(session, stage, values, rejectTable, key)
                        .noteBefore(delivery.id(), delivery.rowsToLoad(passed(), plan.mode()), evaluator.rows());
            }
            runAfter();
        }
        return rows;
    }

    /** A replace keeps the old row of a rejected one, which it cannot find where shaping has left the key NULL. */
    private boolean hasUnknownKeys(Workspace workspace) {
        String unknown = plan.keys().stream()
                .filter(key -> stage.isShaped(key.source().column().name()))
                .map(ColumnFeed::isNull)
                .collect(joining(" OR "));
        return plan.mode() == Mode.REPLACE
                && !unknown.isEmpty()
                && session.ask("EXISTS (SELECT FROM %s WHERE (%s) AND %s)"
                        .formatted(
                                stage.from(),
                                unknown,
                                workspace.isHit(check.scope(), "dq_hit.rule <> " + check.number())));
    }

    private String wasRejected(Delivery delivery, String how) {
        return "EXISTS (SELECT FROM pg_temp.%s AS dq_earlier WHERE dq_earlier.dq_hash = %s AND %s)"
                .formatted(EARLIER_REJECTS, delivery.hash(), how);
    }

    /** Returns the warehouse rows written. */
    long write(LoadStatements statements, long batchRows) {
        // A target that was empty when last analysed would be rescanned for each row, as it grows.
        boolean small =
                session.ask("reltuples < %d FROM pg_class WHERE oid = %d".formatted(batchRows, route.targetId()));
        return session.with(
                "enable_nestloop",
                small && batchRows > FEW_ROWS ? "off" : "on",
                () -> statements.all().stream()
                        .mapToLong(statement -> run("The load into " + plan.table(), statement))
                        .sum());
    }

    void runAfter() {
        plan.after().forEach(statement -> run("The SQL of after", statement.sql()));
    }

    /** The statements of a first load of a batch. */
    public List<String> explain() {
        return Stream.of(
                        plan.before().stream().map(SqlText::sql),
                        statements(Delivery.first(session, stage, 0), passed()).all().stream(),
                        plan.after().stream().map(SqlText::sql))
                .flatMap(statements -> statements)
                .toList();
    }

    private LoadStatements statements(Delivery delivery, String rows) {
        return new LoadStatements(plan, stage, delivery.rowsToLoad(rows, plan.mode()), values.runDate());
    }

    private String passed() {
        return stage.passed(values.job().flagStage());
    }

    private long run(String what, String sql) {
        try {
            return session.execute(sql);
        } catch (DatabaseError error) {
            throw error.isMistake() ? new Mistake(what + " failed: " + error.textWithoutValues()) : error;
        }
    }
}
