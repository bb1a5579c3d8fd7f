package sluice.engine.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.engine.Engine;
import sluice.engine.EngineTest;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.engine.files.KnowledgeFile;
import sluice.engine.seal.Erasure;
import sluice.testing.Login;
import sluice.testing.Psql;

class KnowledgeTest extends EngineTest {
    private final KnowledgeBase knowledge = new KnowledgeBase(engine);

    @BeforeAll
    void addRoles() {
        database().createRoles();
        engine.init();
    }

    private void domain(String settings, String values) {
        sql("INSERT INTO dq.etl_dq_domain (domain_name) VALUES ('d'); UPDATE dq.etl_dq_domain SET " + settings
                + " WHERE domain_name = 'd'");
        sql("INSERT INTO dq.etl_dq_domain_value (domain_name, value, corrected_to) SELECT 'd', * FROM (VALUES " + values
                + ") v");
        rule("C", "Domain_Cleanse", "{`column`: `v`, `domain`: `d`, `status_column`: `status`}");
    }

    private List<String> changes() {
        return rows(
                "SELECT source, status, output FROM dq.value_changes WHERE run_id = (SELECT max(run_id) FROM dq.runs) ORDER BY source COLLATE \"C\"");
    }

    @Test
    void correctsOnlyWhatIsBeyondDoubt() {
        stage(
                "v text",
                "('Austria'), (' austria'), ('Austrlia'), ('Gemrany'), ('BRD'), ('Sector 13'), ('ABD'), (NULL), (' '), ('Mars'), ('Acme Inc.')");
        domain(
                "correct_at = 0.6",
                "('Austria', NULL), ('Australia', NULL), ('BRD', 'DE'), ('DE', 'Germany'), ('Sector 12', NULL), ('ABC', NULL), ('Acme Incorporated', NULL)");
        sql("INSERT INTO dq.etl_dq_domain_term VALUES ('d', 'inc.', 'Incorporated')");
        assertThat(publish().counts().rejected()).isEqualTo(4);
        assertThat(changes())
                .containsExactly(
                        " austria|corrected|Austria",
                        "ABD|suggested|ABD",
                        "Acme Inc.|corrected|Acme Incorporated",
                        "Austrlia|suggested|Austrlia",
                        "BRD|corrected|Germany",
                        "Gemrany|corrected|Germany",
                        "Mars|new|Mars",
                        "Sector 13|suggested|Sector 13");
        sql("INSERT INTO dq.etl_dq_domain_value VALUES ('d', 'Germany', 'BRD')");
        assertThat(mistake()).contains("lead back");
    }

    @Test
    void theCacheLapsesWhenReferenceDataChanges() {
        sql("CREATE TABLE stage.known AS SELECT 'Germany' AS name");
        stage("v text", "('Germanz')");
        domain("reference_query = 'stage.known'", "('Peru', NULL)");
        publish();
        publish();
        sql("INSERT INTO stage.known VALUES ('Germans')");
        change("C", "severity = 'warn'");
        publish();
        assertThat(
                        rows(
                                "SELECT values_matched, values_cached, rows_corrected FROM dq.cleansing_results ORDER BY run_id"))
                .containsExactly("1|0|1", "0|1|1", "1|0|0");
    }

    @Test
    void aTypedColumnKeepsItsTypeAndARuleMayRaise() {
        stage("v int", "(1), (2), (3), (0)");
        domain("valid_if = '6 / length(ltrim(value, ''0'')) > 0'", "('2', '1'), ('3', 'three'), ('0', NULL)");
        publish();
        assertThat(passed("v + 1, status")).containsExactly("2|correct", "2|corrected");
        assertThat(changes()).contains("0|invalid|0", "3|invalid|3");
    }

    @Test
    void aStewardTeachesAndAnAuthorSeesNoValues() {
        stage("v text", "('Austria'), ('Austrlia'), ('Astrid')");
        domain("suggest_at = 0.5", "('Austria', NULL), ('Australia', NULL)");
        publish();
        Login steward = database().newMember("steward");
        try (Psql psql = steward.connect();
                Psql author = database().newMember("author").connect()) {
            psql.execute(
                    "SELECT dq.approve_values(array_agg(suggestion_id), 'Australia') FROM dq.pending_values WHERE value = 'Austrlia'");
            psql.execute("SELECT dq.refuse_values(array_agg(suggestion_id), true) FROM dq.pending_values");
            assertThat(rows("SELECT DISTINCT decided_by FROM dq.value_suggestions"))
                    .containsExactly(psql.value("SELECT session_user"));
            assertThatThrownBy(() -> author.rows("TABLE dq.value_changes")).hasMessageContaining("permission denied");
        }
        replay();
        assertThat(passed("v")).containsExactly("Australia", "Austria");
        assertThat(changes()).contains("Astrid|invalid|Astrid");
    }

    @Test
    void anOperatorRunsAndErasureAndMaskingLeaveNoValue() {
        stage("id text, v text", "('a', 'Austria'), ('b', 'Zebedee')");
        domain("description = ''", "('Austria', NULL)");
        job("flag_stage = false");
        sql("GRANT ALL ON SCHEMA stage TO PUBLIC; GRANT ALL ON stage.orders TO PUBLIC");
        Engine operator = new Engine(database().newMember("operator").dataSource());
        expect(Ending.PUBLISHED, operator.run(RunRequest.of("orders")));
        expect(Ending.PUBLISHED, operator.run(RunRequest.of("orders")));
        String traces =
                "SELECT count(*) FROM (SELECT t::text FROM dq.value_changes t UNION ALL SELECT t::text FROM dq.value_suggestions t UNION ALL SELECT t::text FROM dq.cleansing_cache t) kept WHERE t ~ 'Zebedee'";
        assertThat(value(traces)).isEqualTo("4");
        Erasure.erase(operator.database(), "orders", Map.of("id", "b"), "request 1", false);
        assertThat(value(traces)).isEqualTo("0");
        job("sensitive_columns = '{v}'");
        expect(Ending.PUBLISHED, operator.run(RunRequest.of("orders")));
        assertThat(value(traces)).isEqualTo("0");
        assertThat(changes()).containsExactly("***|new|***");
    }

    @Test
    void repairsOnStrongEvidenceAndAReplayAsksTheDqStage() {
        stage(
                "zip int, city text, ok text",
                "(1, 'A', 'y'), (1, 'A', 'y'), (1, 'A', 'y'), (1, 'B', 'n'), (1, '', 'y'), (2, 'C', 'y'), (2, 'D', 'y'), (NULL, NULL, 'y')");
        rule("R", "Dependency_Repair", "{`determinant`: [`zip`], `dependent`: [`city`], `confidence_column`: `sure`}");
        condition("OK", "ok = 'n'");
        publish();
        correct("true", "{`ok`: `y`}");
        replay();
        assertThat(passed("city, sure"))
                .containsExactly("A|0.75", "A|0.8", "A|NULL", "A|NULL", "A|NULL", "C|NULL", "D|NULL", "NULL|NULL");
    }

    @Test
    void anExportImportsUnchangedAndInitLeavesEditsAlone(@TempDir Path folder) throws IOException {
        stage("v text", "");
        domain("output_format = 'upper'", "('NO', NULL), ('null', '007'), ('<<', 'a: b')");
        Path file = Files.writeString(folder.resolve("d.yml"), KnowledgeFile.write(knowledge.export(List.of())));
        assertThat(knowledge.store(KnowledgeFile.read(file), true).get(0)).endsWith("unchanged.");
        sql(
                "DELETE FROM dq.etl_dq_domain WHERE domain_name = 'd'; DELETE FROM dq.etl_dq_domain_value WHERE value = 'Holland'");
        assertThat(knowledge.store(KnowledgeFile.read(file), false).get(0)).endsWith("4 added, 0 removed.");
        engine.init();
        assertThat(rows("SELECT 1 FROM dq.etl_dq_domain_value WHERE value = 'Holland'"))
                .isEmpty();
        List<String> defaults = rows("SELECT domain_name FROM dq.etl_dq_domain WHERE domain_name LIKE 'sluice.%'");
        assertThat(knowledge.store(knowledge.export(defaults), false))
                .hasSize(8)
                .allMatch(line -> line.endsWith("unchanged."));
    }
}
