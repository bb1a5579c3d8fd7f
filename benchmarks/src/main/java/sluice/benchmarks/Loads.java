package sluice.benchmarks;

import sluice.engine.Engine;
import sluice.testing.Warehouse;

/** An upsert and an scd2 load of a million rows into five million, beside hand-written statements. */
public final class Loads {
    private static final String TYPED = "SELECT id::bigint, name, amount::numeric(12,2), seen::date FROM stage.orders";
    private static final String UPSERT = "INSERT INTO stage.dw AS old (id, name, amount, seen) " + TYPED + """
             ON CONFLICT (id) DO UPDATE SET name = excluded.name, amount = excluded.amount, seen = excluded.seen
            WHERE (old.name, old.amount, old.seen) IS DISTINCT FROM (excluded.name, excluded.amount, excluded.seen)""";
    private static final String SCD2 = """
            UPDATE stage.dw old SET valid_to = now(), is_current = false FROM (%1$s) new
            WHERE old.id = new.id AND is_current AND (old.name, old.amount, old.seen) IS DISTINCT FROM (new.name, new.amount, new.seen);
            INSERT INTO stage.dw SELECT *, now(), NULL, true FROM (%1$s) new
            WHERE NOT EXISTS (SELECT FROM stage.dw old WHERE old.id = new.id AND is_current)""".formatted(TYPED);
    private static final String CONTENT =
            "SELECT count(*), sum(hash_record((id, name, amount, seen, is_current))::bigint) FROM stage.dw";

    private final Warehouse warehouse;
    private final long rows;

    private Loads(Warehouse warehouse, long rows) {
        this.warehouse = warehouse;
        this.rows = rows;
    }

    public static void main(String[] arguments) {
        try (Warehouse warehouse = new Warehouse()) {
            new Engine(warehouse.database().owner().dataSource()).init();
            Loads loads = new Loads(warehouse, arguments.length > 0 ? Long.parseLong(arguments[0]) : 1_000_000);
            loads.compare("upsert", "(id)", UPSERT);
            loads.compare("scd2", "(id) WHERE is_current", SCD2);
        }
    }

    private void compare(String mode, String index, String byHand) {
        Runnable run = Timing.process(
                "./sluice",
                "run",
                "orders",
                "--db",
                warehouse.database().owner().url());
        prepare(index);
        double hand = Timing.seconds(() ->
                warehouse.sql("BEGIN; SET LOCAL work_mem = '128MB'; SET LOCAL jit = off; " + byHand + "; COMMIT"));
        String expected = warehouse.value(CONTENT);
        double withoutLoad = Timing.seconds(run);

        prepare(index);
        warehouse.job("load_params = '{\"table\": \"stage.dw\", \"keys\": [\"id\"], \"mode\": \"" + mode + "\"}'");
        double whole = Timing.seconds(run);
        if (!warehouse.value(CONTENT).equals(expected)) {
            throw new IllegalStateException(mode + " left another warehouse than the hand-written SQL");
        }
        System.out.printf(
                "%s: by hand %.1f s; whole run %.1f s (%.2f times), of which the load adds %.1f s (%.2f times)%n",
                mode, hand, whole, whole / hand, whole - withoutLoad, (whole - withoutLoad) / hand);
    }

    /** Of the stage's rows, half change a warehouse row, a quarter repeat one and a quarter are new. */
    private void prepare(String index) {
        warehouse.reset();
        warehouse.stage("id text, name text, amount text, seen text", "");
        warehouse.rule("ID", "Not_Null", "{`columns`: [`id`]}");
        warehouse.sql("""
                CREATE TABLE stage.dw (id bigint NOT NULL, name varchar(40), amount numeric(12,2), seen date,
                                       valid_from timestamptz DEFAULT now(), valid_to timestamptz, is_current boolean DEFAULT true);
                INSERT INTO stage.dw SELECT n, 'customer ' || n, n %% 1000, date '2020-01-01' + (n %% 900)::int FROM generate_series(1::bigint, 5 * %1$d) n;
                CREATE UNIQUE INDEX ON stage.dw %2$s;
                INSERT INTO stage.orders
                SELECT n, 'customer ' || n, n %% 1000 + (i %% 4 < 2)::int, date '2020-01-01' + (n %% 900)::int
                FROM generate_series(1::bigint, %1$d) i, LATERAL (SELECT CASE WHEN i %% 4 = 3 THEN 5 * %1$d + i ELSE 5 * i END AS n) keyed
                ORDER BY hashint8(i)""".formatted(rows, index));
        warehouse.sql("VACUUM ANALYZE stage.dw, stage.orders");
    }
}
