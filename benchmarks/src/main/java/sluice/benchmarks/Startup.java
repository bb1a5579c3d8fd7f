package sluice.benchmarks;

import java.util.List;
import sluice.engine.Engine;
import sluice.testing.Login;
import sluice.testing.Warehouse;

/** A job of 1,000 rows through the command, beside a bare JVM that connects with jOOQ and runs one query. */
public final class Startup {
    private Startup() {}

    public static void main(String[] arguments) {
        try (Warehouse warehouse = new Warehouse()) {
            Login login = warehouse.database().owner();
            new Engine(login.dataSource()).init();
            warehouse.reset();
            warehouse.stage("id text, quantity text, status text", "");
            warehouse.sql(
                    "INSERT INTO stage.orders SELECT n % 990, nullif(n % 70, 0), 'NEW' FROM generate_series(1, 1000) n");
            warehouse.rule("DUP", "De_Dupe_Check", "{`keys`: [`id`]}");
            warehouse.rule("SET", "Not_Null", "{`columns`: [`id`, `quantity`]}");
            warehouse.rule("STATUS", "Allowed_Values", "{`column`: `status`, `values`: [`NEW`]}");
            warehouse.condition("QTY", "quantity::int > 65");

            List<Double> seconds = Timing.medians(
                    11,
                    Timing.process("./sluice", "run", "orders", "--db", login.url()),
                    Timing.process(
                            "java",
                            "-cp",
                            "benchmarks/target/classes:cli/target/lib/*",
                            BareQuery.class.getName(),
                            "jdbc:postgresql://%s:%d/%s".formatted(login.host(), login.port(), login.database()),
                            login.role(),
                            login.password()));
            System.out.printf(
                    "sluice run %.2f s, bare JVM %.2f s, ratio %.2f%n",
                    seconds.get(0), seconds.get(1), seconds.get(0) / seconds.get(1));
        }
    }
}
