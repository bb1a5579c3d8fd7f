package sluice.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.Command;
import sluice.engine.Engine;
import sluice.engine.RunReport;
import sluice.engine.RunRequest;
import sluice.engine.db.Session;

@Command(
        name = "demo",
        description = "Run a job on a messy sample in the embedded server, and show where each kind of row went.",
        footer = {"%nExample:", "  sluice demo"})
final class DemoCommand extends Subcommand {

    @Override
    public Integer call() throws IOException {
        if (namedUrl().isPresent()) {
            err().println("The demo always uses the embedded server, and leaves the database you named alone.");
        }
        Engine engine = embeddedEngine();
        try (Session session = Session.begin(engine.database())) {
            session.execute(script("load"));
            session.commit();
        }
        out().println("Loaded a night's orders into demo.orders, and gave job demo_orders these rules:\n");
        show(engine, "rules");
        out().println("$ sluice run demo_orders");
        RunReport report = engine.run(RunRequest.of("demo_orders"));
        new RunPrinter(out(), err()).print(report, false);
        if (report.ending() == RunReport.Ending.PUBLISHED) {
            out().println("\nWhere each kind of row went:\n");
            show(engine, "rows");
            out().println("""
                    Look around, change a rule and run it again:
                      psql "$(./sluice db url)" -c 'SELECT * FROM demo.orders_reject LIMIT 5'
                      ./sluice run demo_orders --param max_quantity=1000
                      ./sluice explain demo_orders
                    The embedded server keeps running until: ./sluice db stop""");
        }
        return report.ending().exitCode();
    }

    private void show(Engine engine, String query) throws IOException {
        try (Session session = Session.begin(engine.database())) {
            out().println(TextTable.of(session.query(script(query), Session::asText)));
        }
    }

    private static String script(String name) throws IOException {
        try (InputStream script = requireNonNull(DemoCommand.class.getResourceAsStream("demo/" + name + ".sql"))) {
            return new String(script.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
