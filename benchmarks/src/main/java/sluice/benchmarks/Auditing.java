package sluice.benchmarks;

import java.io.StringWriter;
import java.time.LocalDate;
import java.util.List;
import java.util.function.BiConsumer;
import sluice.engine.Engine;
import sluice.engine.RunRequest;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.report.Coverage;
import sluice.engine.report.HtmlReport;
import sluice.engine.report.JUnitReport;
import sluice.testing.Scans;
import sluice.testing.Warehouse;

/** An auditor's questions to a reject table of 1,000 runs with 10,000 rejects each. Most runs are copies of a real one. */
public final class Auditing {
    private static final String REJECTS = "stage.orders_reject";

    private final Warehouse warehouse;
    private final Engine engine;

    private Auditing(Warehouse warehouse) {
        this.warehouse = warehouse;
        this.engine = new Engine(warehouse.database().owner().dataSource());
    }

    public static void main(String[] arguments) {
        try (Warehouse warehouse = new Warehouse()) {
            int runs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1000;
            Auditing auditing = new Auditing(warehouse);
            auditing.build(runs);
            String reject = "(SELECT max(dq_reject_id) FROM " + REJECTS + " WHERE dq_run_id + 0 = %d)";
            String plain = warehouse.value("SELECT " + reject.formatted(runs / 2));
            String repeated = warehouse.value("SELECT " + reject.formatted(1));
            auditing.ask("one run's reasons", "SELECT * FROM dq.reject_reasons WHERE run_id = " + runs / 2);
            auditing.ask("one date's reasons", "SELECT * FROM dq.reject_reasons WHERE run_date = current_date - 1");
            auditing.ask("one row's story", "SELECT * FROM dq.reject_story('orders', " + plain + ")");
            auditing.ask("a superseded row's story", "SELECT * FROM dq.reject_story('orders', " + repeated + ")");
            for (String view : List.of("reconciliation", "rule_trends", "reject_ageing")) {
                auditing.ask("all of " + view, "TABLE dq." + view);
            }
            auditing.report("HTML", (session, out) -> new HtmlReport(session, always(session)).write(out));
            auditing.report("JUnit", (session, out) -> new JUnitReport(session, always(session)).write(out));
        }
    }

    private void build(int runs) {
        engine.init();
        warehouse.reset();
        warehouse.job("flag_stage = false");
        warehouse.stage("id integer, customer text, quantity text", "");
        warehouse.sql("""
                INSERT INTO stage.orders
                SELECT n, CASE WHEN n % 5 > 0 OR n > 10000 THEN 'customer ' || n END,
                       CASE WHEN n > 10000 THEN '1' WHEN n % 10 = 1 THEN 'two' ELSE (500 + n)::text END
                FROM generate_series(1, 20000) n""");
        warehouse.rule("CUSTOMER", "Not_Null", "{`columns`: [`customer`]}");
        warehouse.condition("QUANTITY", "quantity::int > 500");
        engine.run(RunRequest.of("orders"));
        warehouse.sql(Scripts.read(Auditing.class, "copy-runs", Integer.toString(runs - 2)));
        engine.run(RunRequest.of("orders"));
        warehouse.sql("ANALYZE");
        System.out.println(
                warehouse.value("SELECT format('%s rejects of %s runs, %s', count(*), (SELECT count(*) FROM dq.runs),"
                        + " pg_size_pretty(pg_total_relation_size('" + REJECTS + "'))) FROM " + REJECTS));
    }

    private void ask(String what, String query) {
        Scans scans = Scans.of(warehouse.psql(), REJECTS, () -> warehouse.rows(query));
        System.out.printf(
                "%-26s %,7d rows %7.0f ms; reject table: %d full scans, %d index scans, %,d rows read%n",
                what,
                warehouse.rows(query).size(),
                1000 * Timing.medians(5, () -> warehouse.rows(query)).get(0),
                scans.sequential(),
                scans.byIndex(),
                scans.rowsRead());
        if (scans.sequential() > 0) {
            throw new IllegalStateException(what + " scanned the whole reject table");
        }
    }

    private void report(String format, BiConsumer<Session, StringWriter> report) {
        StringWriter out = new StringWriter();
        try (Session session = Session.begin(engine.database())) {
            double seconds = Timing.seconds(() -> report.accept(session, out));
            System.out.printf(
                    "%s report of every run: %.1f s, %,d characters%n",
                    format, seconds, out.getBuffer().length());
        }
    }

    private static Coverage always(Session session) {
        return Coverage.period(session, List.of(), LocalDate.EPOCH, null);
    }
}
