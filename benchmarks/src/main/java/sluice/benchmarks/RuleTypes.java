package sluice.benchmarks;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sluice.engine.Engine;
import sluice.engine.authoring.Trial;
import sluice.engine.authoring.TrialRequest;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.metadata.RuleResult;
import sluice.sql.BuiltIn;
import sluice.sql.template.RuleType;
import sluice.testing.Warehouse;

/**
 * Every built-in rule type beside the obvious hand-written SQL that finds the same rows. The arguments are a regular
 * expression to find in the cases' names, and the numbers of rows. The hand-written SQL needs PostgreSQL 16 or later.
 *
 * <p>Sluice's time covers sampling, any ANALYZE, the rule's queries and storing the failing rows' ids. Each rule bears
 * the whole cost of sampling and of a scan, which a job's rules share. Left out is what a run does once whatever its
 * rules: connecting, reading and planning the rules, and counting the stage. The hand-written time is that of one CREATE
 * TEMP TABLE AS under the same session settings. The two take turns, and the best time of each counts.
 */
public final class RuleTypes {
    private static final Map<String, String> RUN_DATE = Map.of("run_date", "2024-03-15");
    private static final int MAX_ROUNDS = 5;
    /** No further round starts after this long. More steadies the slow cases, and lengthens the whole run. */
    private static final double SECONDS_PER_CASE = 0.8;

    private static final List<RuleType> TYPES =
            BuiltIn.ruleTypes().stream().map(RuleType::of).toList();

    private RuleTypes() {}

    private record Attempt(double seconds, long found) {}

    private record Times(double sluice, double byHand) {}

    public static void main(String[] arguments) throws IOException, URISyntaxException {
        Pattern wanted = Pattern.compile(arguments.length > 0 ? arguments[0] : "");
        List<RuleCase> cases = RuleCase.all().stream()
                .filter(each -> wanted.matcher(each.name()).find())
                .toList();
        if (arguments.length == 0) {
            requireEveryType(cases);
        }
        List<Integer> sizes = arguments.length > 1
                ? Stream.of(arguments).skip(1).map(Integer::valueOf).toList()
                : List.of(100_000, 1_000_000);

        List<List<Times>> bySize = new ArrayList<>();
        try (Warehouse warehouse = new Warehouse()) {
            Engine engine = new Engine(warehouse.database().owner().dataSource());
            engine.init();
            for (int rows : sizes) {
                warehouse.reset();
                warehouse.sql(Files.readString(RuleCase.folder().resolve("stage.sql"))
                        .replace(":rows", Integer.toString(rows)));
                warehouse.sql("VACUUM ANALYZE stage.orders, stage.customers");
                bySize.add(cases.stream()
                        .map(each -> race(warehouse, engine, each))
                        .toList());
            }
        }
        print(cases, sizes, bySize);
    }

    private static void requireEveryType(List<RuleCase> cases) {
        List<String> untimed = TYPES.stream()
                .map(RuleType::name)
                .filter(type ->
                        cases.stream().noneMatch(each -> each.rule().type().equals(type)))
                .toList();
        if (!untimed.isEmpty()) {
            throw new IllegalStateException("Add a case in rule-types for each of " + untimed);
        }
    }

    private static Times race(Warehouse warehouse, Engine engine, RuleCase each) {
        warehouse.sql("DELETE FROM dq.etl_dq_master");
        if (each.setup() != null) {
            warehouse.sql(each.setup());
        }
        Times best = new Times(Double.MAX_VALUE, Double.MAX_VALUE);
        double spent = 0;
        long found = 0;
        for (int round = 0; round < MAX_ROUNDS && spent < SECONDS_PER_CASE; round++) {
            Attempt sluice = bySluice(engine, each);
            Attempt byHand = byHand(engine, each);
            if (sluice.found() != byHand.found()) {
                throw new IllegalStateException("%s: Sluice finds %d and the hand-written SQL %d"
                        .formatted(each.name(), sluice.found(), byHand.found()));
            }
            best = new Times(Math.min(best.sluice(), sluice.seconds()), Math.min(best.byHand(), byHand.seconds()));
            spent += sluice.seconds() + byHand.seconds();
            found = sluice.found();
        }
        System.err.println(each.name() + ": both find " + found);
        return best;
    }

    private static Attempt bySluice(Engine engine, RuleCase each) {
        // The first step is the sampling, if there is any, and the last is the rule's own.
        List<Long> stepStarts = new ArrayList<>();
        Trial.RuleTrial trial = new Trial(engine, new TrialRequest("orders", RUN_DATE, List.of(), each.rule(), null, 0))
                .run(step -> stepStarts.add(System.nanoTime()), new Cancellation())
                .rules()
                .get(0);
        long sampling = stepStarts.get(stepStarts.size() - 1) - stepStarts.get(0);
        boolean batch = TYPES.stream()
                .anyMatch(type -> type.name().equals(each.rule().type()) && type.kind() == RuleType.Kind.BATCH);
        RuleResult result = trial.result();
        long held = result.outcome().label().equals("held") ? 1 : 0;
        return new Attempt((sampling + trial.timing().took().toNanos()) / 1e9, batch ? held : result.rowsFailed());
    }

    private static Attempt byHand(Engine engine, RuleCase each) {
        try (Session session = Session.snapshot(engine.database(), new Cancellation())) {
            session.set("TimeZone", "UTC");
            long started = System.nanoTime();
            long found = session.execute("CREATE TEMP TABLE failing AS " + each.byHand());
            return new Attempt((System.nanoTime() - started) / 1e9, found);
        }
    }

    private static void print(List<RuleCase> cases, List<Integer> sizes, List<List<Times>> bySize) {
        System.out.print("| type |");
        sizes.forEach(rows -> System.out.printf(Locale.ROOT, " %,d rows: Sluice, ms | by hand, ms | ratio |", rows));
        System.out.println(" Sluice's growth |\n|---|" + "--:|".repeat(3 * sizes.size() + 1));
        for (int i = 0; i < cases.size(); i++) {
            System.out.print("| " + cases.get(i).name() + " |");
            for (List<Times> size : bySize) {
                Times times = size.get(i);
                System.out.printf(
                        Locale.ROOT,
                        " %.0f | %.0f | %.2f |",
                        times.sluice() * 1e3,
                        times.byHand() * 1e3,
                        times.sluice() / times.byHand());
            }
            System.out.printf(
                    Locale.ROOT,
                    " %.1f |%n",
                    bySize.get(sizes.size() - 1).get(i).sluice()
                            / bySize.get(0).get(i).sluice());
        }
    }
}
