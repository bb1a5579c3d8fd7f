package sluice.engine.rejects;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import sluice.engine.EngineTest;
import sluice.engine.RunReport;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.engine.seal.Verifier;

/** Random nights and days in a warehouse. Whatever is done, no row is loaded twice and none goes missing. */
class LifeCyclePropertyTest extends EngineTest {
    private static final List<String> MODES = List.of("append", "upsert", "append", "scd2", "replace", "none");
    private static final int STEPS = 22;

    private final List<String> story = new ArrayList<>();
    private final List<String> batches = new ArrayList<>();
    private final Map<String, Integer> newestLoaded = new HashMap<>();
    private Random random = new Random(0);
    private String mode = "";
    private int sourceRows;
    private boolean reloaded;
    private long heldRun;

    static IntStream seeds() {
        return IntStream.range(Integer.getInteger("sluice.firstSeed", 0), Integer.getInteger("sluice.seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachRowIsLoadedAtMostOnceAndAlwaysAccountedFor(int seed) {
        begin(seed);
        List<Runnable> steps = List.of(
                this::loadNewBatch,
                this::loadNewBatch,
                this::addToStage,
                this::reloadOldBatch,
                this::runJob,
                this::runJob,
                this::editRule,
                this::editRule,
                this::correctSome,
                this::correctSome,
                this::dismissOne,
                this::toggleHold,
                this::approve,
                this::addParent,
                this::replayNow,
                this::replayNow,
                this::replayNow);
        loadNewBatch();
        for (int i = 0; i < STEPS; i++) {
            steps.get(random.nextInt(steps.size())).run();
            assertSound();
        }
        assertThat(Verifier.verify(engine.database(), null, null, null).problems())
                .isEmpty();
        if (mode.equals("append")) {
            assertNone("told a false story", """
                    SELECT dq_reject_id, detail FROM (SELECT dq_reject_id, source_row FROM stage.orders_reject) reject,
                    LATERAL (SELECT event, detail FROM dq.reject_story('orders', dq_reject_id) s WHERE s.dq_reject_id IS NULL) ending
                    WHERE event = CASE WHEN source_row IN (SELECT source_row FROM stage.dw) THEN 'not delivered' ELSE 'delivered' END""");
        }
    }

    private void begin(int seed) {
        random = new Random(seed * 7919L);
        mode = MODES.get(seed % MODES.size());
        story.clear();
        batches.clear();
        newestLoaded.clear();
        heldRun = 0;
        stage("source_row int, batch int, id text, quantity text, parent int", "");
        sql("""
                CREATE TABLE stage.parent AS SELECT 0 AS id;
                CREATE TABLE stage.seen (source_row int, passed boolean);
                CREATE TABLE stage.dw (source_row int, batch int, id text, quantity int, valid_to timestamptz)""");
        condition("QTY", "quantity::int > 50");
        rule("FK", "Foreign_Key", "{`columns`: [`parent`], `ref_table`: `stage.parent`, `ref_columns`: [`id`]}");
        rule(
                "DUP",
                "De_Dupe_Check",
                random.nextBoolean() ? "{`keys`: [`id`]}" : "{`keys`: [`id`], `order_by`: `source_row`}");
        if (random.nextInt(3) == 0) {
            rule("SHAPE", "Derived_Column", "(quantity::int + 0)::text", "{`column`: `quantity`}");
        }
        job("flag_stage = " + (random.nextInt(4) > 0));
        job("allow_empty = true, replay_after_run = " + (random.nextInt(4) == 0));
        if (!mode.equals("none")) {
            job("load_params = '{\"table\": \"stage.dw\", \"mode\": \"%s\"%s}'"
                    .formatted(mode, mode.equals("append") ? "" : ", \"keys\": [\"id\"]"));
        }
    }

    private String newRows(int batch) {
        return IntStream.range(0, 2 + random.nextInt(5))
                .mapToObj(i -> "(%d, %d, 'k%d', '%s', %d)"
                        .formatted(
                                ++sourceRows,
                                batch,
                                random.nextInt(12),
                                random.nextInt(6) == 0 ? "x" : random.nextInt(90),
                                random.nextInt(2) * random.nextInt(3)))
                .collect(joining(", "));
    }

    private void loadNewBatch() {
        batches.add(newRows(batches.size()));
        reloaded = false;
        told("reload", batches.get(batches.size() - 1), this::reload);
        runJob();
    }

    private void addToStage() {
        if (!reloaded) {
            told("add", newRows(batches.size() - 1), rows -> sql("INSERT INTO stage.orders VALUES " + rows));
            runJob();
        }
    }

    private void reloadOldBatch() {
        // A batch that has only ever been held is new to the warehouse whenever it comes.
        String rows = batches.get(random.nextInt(batches.size()));
        if (value("SELECT EXISTS (SELECT FROM stage.seen WHERE passed IS NULL AND source_row = " + markOf(rows) + ")")
                .equals("t")) {
            reloaded = true;
            told("reload", rows, this::reload);
            runJob();
        }
    }

    /** The row that marks a batch as published just as it was loaded: its last, negated. */
    private static String markOf(String rows) {
        return "-" + rows.substring(rows.lastIndexOf('(') + 1, rows.indexOf(',', rows.lastIndexOf('(')));
    }

    private void runJob() {
        ran(run());
    }

    private void ran(RunReport report) {
        story.add("run " + report.runId() + ": " + report.ending() + (report.replay() == null ? "" : ", replayed"));
        assertThat(report.exitCode()).as("%s %s", report, story).isLessThan(2);
        heldRun = report.ending() == Ending.HELD ? report.runId() : 0;
        if (heldRun == 0) {
            sql("""
                    INSERT INTO stage.seen
                    SELECT source_row, source_row NOT IN (SELECT source_row FROM stage.orders_reject WHERE dq_run_id = %d) FROM stage.orders
                    UNION ALL SELECT -max(source_row), NULL FROM stage.orders""".formatted(report.runId()));
        }
    }

    private void editRule() {
        String edit = random.nextInt(4) == 0
                ? "is_active = NOT is_active WHERE dq_rule_id = 'DUP'"
                : "dq_rule = 'quantity::int > " + random.nextInt(120) + "' WHERE dq_rule_id = 'QTY'";
        told("edit", edit, text -> sql("UPDATE dq.etl_dq_master SET " + text));
    }

    private void correctSome() {
        String values = random.nextInt(4) == 0
                ? "{`id`: `k" + random.nextInt(20) + "`, `quantity`: 1}"
                : "{`quantity`: 1, `parent`: 0}";
        told("correct to " + values, "source_row % 2 = " + random.nextInt(2), where -> correct(where, values));
    }

    private void dismissOne() {
        told(
                "dismiss",
                "source_row % 5 = " + random.nextInt(5),
                where -> sql(
                        "SELECT dq.dismiss('orders', dq_reject_id, 'not wanted') FROM stage.orders_reject WHERE dq_status = 'open' AND "
                                + where));
    }

    private void toggleHold() {
        told("job", "max_reject_percent = " + (random.nextBoolean() ? "0" : "NULL"), this::job);
    }

    private void approve() {
        if (heldRun > 0) {
            story.add("approve " + heldRun);
            ran(engine.run(engine.approve(heldRun, "expected", null)));
        }
    }

    private void addParent() {
        told("parent", "" + random.nextInt(3), id -> sql("INSERT INTO stage.parent VALUES (" + id + ")"));
    }

    private void replayNow() {
        long foreseen =
                engine.run(RunRequest.replay("orders", Map.of(), true)).counts().passed();
        RunReport report = replay();
        story.add("replay " + report.runId() + ": " + report.counts() + " " + report.notices());
        assertThat(report.counts().passed()).as("the dry run, after %s", story).isEqualTo(foreseen);
    }

    private void told(String what, String argument, Consumer<String> action) {
        story.add(what + " " + argument);
        action.accept(argument);
    }

    private void assertSound() {
        String published = mode.equals("none") ? "stage.orders_dq" : "stage.dw";
        assertNone(
                "loaded twice",
                "SELECT source_row FROM " + published + " GROUP BY 1 HAVING count(*) > 1 AND " + !mode.equals("scd2"));
        assertNone(
                "current twice",
                "SELECT source_row FROM stage.dw WHERE valid_to IS NULL GROUP BY 1 HAVING count(*) > 1");
        assertNone(
                "open twice",
                "SELECT source_row FROM stage.orders_reject WHERE dq_status = 'open' GROUP BY 1 HAVING count(*) > 1");
        String arrived = mode.equals("append")
                ? "SELECT source_row FROM stage.dw"
                : "SELECT source_row FROM stage.seen WHERE passed UNION SELECT source_row FROM stage.orders_reject WHERE dq_status = 'released'";
        assertNone("unaccounted for", """
                SELECT source_row FROM stage.seen WHERE passed IS NOT NULL
                EXCEPT SELECT source_row FROM stage.orders_reject WHERE dq_status IN ('open', 'dismissed')
                EXCEPT (%s)""".formatted(arrived));
        assertNone("miscounted", """
                SELECT run_id FROM dq.reject_counts
                WHERE ARRAY[rows_open, rows_held, rows_superseded, rows_released, rows_dismissed] <> ARRAY(
                    SELECT (SELECT count(*) FROM stage.orders_reject WHERE dq_run_id = run_id AND dq_status = status)
                    FROM unnest('{open,held,superseded,released,dismissed}'::text[]) AS status)""");
        if (mode.equals("upsert") || mode.equals("scd2")) {
            for (String row : rows("SELECT id, batch FROM stage.dw WHERE valid_to IS NULL")) {
                int batch = Integer.parseInt(row.split("\\|")[1]);
                Integer before = newestLoaded.put(row.split("\\|")[0], batch);
                assertThat(batch)
                        .as("%s went back to an older batch, after %s", row, told())
                        .isGreaterThanOrEqualTo(before == null ? 0 : before);
            }
        }
    }

    private void assertNone(String fault, String query) {
        assertThat(rows(query)).as("%s, after %s", fault, told()).isEmpty();
    }

    private String told() {
        return mode + "\n" + String.join("\n", story);
    }
}
