package sluice.engine.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sluice.engine.EngineTest;
import sluice.engine.db.Cancellation;
import sluice.metadata.Json;
import sluice.metadata.RowCounts;

class TrialTest extends EngineTest {

    private Trial.Report attempt(List<String> rules, TrialRequest.Draft draft, TrialRequest.Sample sample) {
        return new Trial(engine, new TrialRequest("orders", Map.of(), rules, draft, sample, 2))
                .run(step -> {}, new Cancellation());
    }

    private static List<String> counts(Trial.Report report) {
        return report.rules().stream()
                .map(rule -> rule.result().rule().id() + "=" + rule.result().rowsFailed())
                .toList();
    }

    @BeforeEach
    void load() {
        stage("id int, note text, quantity text", "(1, 'a', 'two'), (1, 'b', '1'), (2, 'c', '900'), (3, 'd', '901')");
        rule("DUP", "De_Dupe_Check", "{`keys`: [`id`]}");
        condition("QTY", "quantity::int > 500");
    }

    @Test
    void findsWhatARunWouldAndCommitsNothing() {
        Trial.Report report = attempt(List.of(), null, null);
        assertThat(counts(report)).containsExactly("DUP=1", "QTY=3");
        assertThat(report.rules().get(1).rows().toString())
                .isEqualTo(
                        "[{id=1, quantity=two, dq_error=invalid input syntax for type integer: \"two\"}, {id=2, quantity=900, dq_error=null}]");
        assertThat(value("SELECT count(*), to_regclass('stage.orders_reject') FROM dq.runs"))
                .isEqualTo("0|NULL");
        assertThat(report.verdicts().counts()).isEqualTo(publish().counts());
    }

    @Test
    void letsOneDeDupeRuleSeeWhatTheOthersFind() {
        rule("DUP2", "De_Dupe_Check", "{`keys`: [`id`]}");
        assertThat(counts(attempt(List.of("DUP2"), null, null))).containsExactly("DUP2=0");
    }

    @Test
    void triesARuleThatIsNotSavedBesideOneThatIsBroken() {
        condition("BROKEN", "nothing > 1");
        TrialRequest.Draft draft =
                new TrialRequest.Draft("Range", null, Json.parse("{\"column\": \"id\", \"max\": 1}"));
        assertThat(counts(attempt(List.of(), draft, null))).containsExactly("(draft)=2");
    }

    @Test
    void takesTheSameSampleForTheSameSeed() {
        sql("INSERT INTO stage.orders SELECT n, '', n FROM generate_series(10, 5000) n");
        List<RowCounts> found = Stream.of(1, 1, 2)
                .map(seed -> attempt(List.of("QTY"), null, new TrialRequest.Sample(500, false, seed))
                        .verdicts()
                        .counts())
                .toList();
        assertThat(found.get(0)).isEqualTo(found.get(1)).isNotEqualTo(found.get(2));
        assertThat(found.get(0).read()).isBetween(400L, 600L);
    }

    @Test
    void neitherWaitsForALoaderNorSeesItsRows() {
        sql("BEGIN; INSERT INTO stage.orders VALUES (9, '', '999')");
        assertThat(attempt(List.of(), null, null).verdicts().counts().read()).isEqualTo(4);
        sql("ROLLBACK");
    }
}
