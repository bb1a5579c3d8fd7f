package sluice.benchmarks;

import java.util.List;
import sluice.testing.Warehouse;

/** import beside psql's \copy of the same file into the same table, and a workbook out and in. It needs psql. */
public final class Importing {
    private static final String ROWS = """
            SELECT 'O' || n AS order_id, 'C' || lpad((n %% 200000)::text, 7, '0') AS customer_id, 'SKU-' || n %% 20000 AS sku,
                   date '2024-01-01' + n %% 1000 AS order_date, n %% 500 AS quantity, round(n %% 9999 / 100.0, 2) AS price,
                   'user' || n || '@example.com' AS email, CASE WHEN n %% 10 = 0 THEN 'Café, "by" the door' END AS note
            FROM generate_series(1, %d) n""";

    private Importing() {}

    public static void main(String[] arguments) {
        String csv = "benchmarks/target/orders.csv";
        String workbook = "benchmarks/target/orders.xlsx";
        try (Warehouse warehouse = new Warehouse()) {
            String url = warehouse.database().owner().url();
            warehouse.sql("CREATE SCHEMA stage; CREATE VIEW stage.many AS " + ROWS.formatted(2_000_000)
                    + "; CREATE VIEW stage.some AS " + ROWS.formatted(500_000));
            Timing.process("./sluice", "export", "stage.many", csv, "--db", url).run();
            List<Double> seconds = Timing.medians(
                    5,
                    Timing.process("./sluice", "import", csv, "stage.orders", "--replace", "--db", url),
                    Timing.process(
                            "psql",
                            url,
                            "-1",
                            "-c",
                            "TRUNCATE stage.orders",
                            "-c",
                            "\\copy stage.orders FROM " + csv + " CSV HEADER"));
            System.out.printf(
                    "2M rows: import %.2f s, \\copy %.2f s, ratio %.2f%n",
                    seconds.get(0), seconds.get(1), seconds.get(0) / seconds.get(1));
            System.out.printf(
                    "500k-row workbook: out %.2f s, in %.2f s%n",
                    Timing.seconds(Timing.process("./sluice", "export", "stage.some", workbook, "--db", url)),
                    Timing.seconds(Timing.process("./sluice", "import", workbook, "stage.sheet", "--db", url)));
        }
    }
}
