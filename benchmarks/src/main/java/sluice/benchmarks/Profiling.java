package sluice.benchmarks;

import java.util.List;
import java.util.Map;
import sluice.engine.Engine;
import sluice.engine.db.Scripts;
import sluice.testing.Warehouse;

/**
 * sluice profile, as a whole process, beside a query per column. Each query groups its column once, in parallel, and is
 * told the column's type. One way works on all values; the other takes from a sample what profile takes from one.
 */
public final class Profiling {
    private static final Map<String, String> TYPES =
            Map.of("ordered", "date", "quantity", "numeric", "price", "numeric");

    private Profiling() {}

    public static void main(String[] arguments) {
        long rows = arguments.length > 0 ? Long.parseLong(arguments[0]) : 2_000_000;
        try (Warehouse warehouse = new Warehouse()) {
            new Engine(warehouse.database().owner().dataSource()).init();
            warehouse.reset();
            warehouse.sql(Scripts.read(Profiling.class, "profiling-stage", Long.toString(rows)));
            warehouse.sql("VACUUM ANALYZE stage.orders");
            warehouse.sql(
                    "SET work_mem = '128MB'; SET hash_mem_multiplier = 4; SET jit = off; SET parallel_tuple_cost = 0");
            String url = warehouse.database().owner().url();
            List<Double> seconds = Timing.medians(
                    arguments.length > 1 ? Integer.parseInt(arguments[1]) : 3,
                    Timing.process("./sluice", "profile", "stage.orders", "--db", url),
                    Timing.process("./sluice", "profile", "stage.orders", "--exact", "--db", url),
                    () -> byColumn(warehouse, rows, false),
                    () -> byColumn(warehouse, rows, true));
            System.out.printf("profile %.1f s; with --exact %.1f s%n", seconds.get(0), seconds.get(1));
            for (int way = 2; way < 4; way++) {
                System.out.printf(
                        "a query per column, %s: %.1f s (%.2f times profile, %.2f times --exact)%n",
                        way == 2 ? "all figures exact" : "sampling as --exact does",
                        seconds.get(way),
                        seconds.get(way) / seconds.get(0),
                        seconds.get(way) / seconds.get(1));
            }
        }
    }

    private static void byColumn(Warehouse warehouse, long rows, boolean sampling) {
        for (String column : warehouse.rows(
                "SELECT attname FROM pg_attribute WHERE attrelid = 'stage.orders'::regclass AND attnum > 0")) {
            boolean many = sampling
                    && List.of("order_id", "customer_id", "price", "email", "postal_code", "street")
                            .contains(column);
            warehouse.rows(Scripts.read(
                    Profiling.class,
                    "profiling-column",
                    column,
                    "v::" + TYPES.getOrDefault(column, "text"),
                    many ? Double.toString(Math.min(100, 100.0 * 20_000 / rows)) : "100",
                    Boolean.toString(TYPES.containsKey(column)),
                    many ? "sampled" : "counted"));
        }
    }
}
