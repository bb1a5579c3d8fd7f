package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import sluice.engine.RunReport.Ending;
import sluice.testing.WarehouseTest;

/** The base of tests that run jobs. Each class has a database of its own, used by a role that is not a superuser. */
public abstract class EngineTest extends WarehouseTest {

    protected final Engine engine = new Engine(database().owner().dataSource());

    @Override
    protected void install() {
        engine.init();
    }

    protected RunReport run() {
        return engine.run(RunRequest.of("orders"));
    }

    protected RunReport publish() {
        return expect(Ending.PUBLISHED, run());
    }

    protected RunReport publish(Map<String, String> parameters) {
        return expect(Ending.PUBLISHED, engine.run(new RunRequest("orders", parameters, null)));
    }

    protected RunReport replay() {
        return expect(Ending.PUBLISHED, engine.run(RunRequest.replay("orders", Map.of(), false)));
    }

    protected String hold() {
        return expect(Ending.HELD, run()).message();
    }

    protected String mistake() {
        return expect(Ending.MISTAKE, run()).message();
    }

    protected static RunReport expect(Ending ending, RunReport report) {
        assertThat(report.ending()).as("%s", report.message()).isEqualTo(ending);
        return report;
    }
}
