package sluice.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import sluice.engine.Engine;
import sluice.testing.Warehouse;

/** What some rules add to a run. Its arguments are a file of SQL that adds them, and the number of rows. */
public final class AddedRules {
    private AddedRules() {}

    public static void main(String[] arguments) throws IOException {
        String rules = Files.readString(Path.of(arguments.length > 0 ? arguments[0] : "benchmarks/added/cleanse.sql"));
        long rows = arguments.length > 1 ? Long.parseLong(arguments[1]) : 2_000_000;
        String stage = Files.readString(Path.of("benchmarks/added/stage.sql")).replace(":rows", Long.toString(rows));
        try (Warehouse plain = new Warehouse();
                Warehouse added = new Warehouse()) {
            List<Double> seconds = Timing.medians(3, prepare(plain, stage), prepare(added, stage + rules));
            System.out.printf(
                    "without %.2f s, with %.2f s: %+.0f%%%n",
                    seconds.get(0), seconds.get(1), 100 * seconds.get(1) / seconds.get(0) - 100);
        }
    }

    private static Runnable prepare(Warehouse warehouse, String sql) {
        new Engine(warehouse.database().owner().dataSource()).init();
        warehouse.reset();
        warehouse.sql(sql);
        warehouse.sql("VACUUM ANALYZE stage.orders");
        return Timing.process(
                "./sluice",
                "run",
                "orders",
                "--db",
                warehouse.database().owner().url());
    }
}
