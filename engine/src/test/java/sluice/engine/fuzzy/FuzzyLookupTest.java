package sluice.engine.fuzzy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sluice.engine.Engine;
import sluice.engine.EngineTest;
import sluice.engine.RunReport;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.testing.Login;
import sluice.testing.Psql;

class FuzzyLookupTest extends EngineTest {
    @BeforeEach
    void createTables() {
        stage(
                "id int, name text",
                "(1, 'Harbor Freight Limited'), (2, 'northern mills'), (3, 'Quick Bakery'), (4, NULL)");
        sql("""
                DELETE FROM dq.fuzzy_decisions;
                CREATE TABLE stage.suppliers (code int, name text, since date);
                INSERT INTO stage.suppliers VALUES (7, 'Harbour Freight Limited', '2020-01-01'), (8, 'Northern Mills', NULL)""");
    }

    private void lookup(String more) {
        rule(
                "SUP",
                "Fuzzy_Lookup",
                "{`key`: `id`, `columns`: [`name`], `ref_table`: `stage.suppliers`, `ref_key`: `code`, `ref_columns`: [`name`], `min_similarity`: 0.6"
                        + more + "}");
    }

    private List<String> matches(RunReport report) {
        return rows("SELECT key_in, ref_key, rank FROM dq.fuzzy_matches WHERE run_id = " + report.runId()
                + " ORDER BY 1, 3");
    }

    private String indexUse(RunReport report) {
        return value("SELECT index_use FROM dq.fuzzy_statistics WHERE run_id = " + report.runId());
    }

    @Test
    void aRowWithNoMatchFailsAndOneWithNothingToFindPasses() {
        lookup("");
        assertThat(matches(publish())).containsExactly("1|7|1", "2|8|1");
        assertThat(rejected("id, dq_rule_id")).containsExactly("3|SUP");
        sql("TRUNCATE stage.suppliers");
        assertThat(publish().published().notices()).anyMatch(notice -> notice.contains("nothing can match"));
        assertThat(passed("id")).containsExactly("4");
    }

    @Test
    void returnedColumnsKeepTheirTypesAndReplaceOnlyWhereThereIsAMatch() {
        lookup(", `on_no_match`: `pass`, `return_columns`: [`name`, `code`, `since`], `where`: `id <> 2`");
        publish();
        assertThat(passed("id, name, code + 1, since + 1"))
                .containsExactly(
                        "1|Harbour Freight Limited|8|2020-01-02",
                        "2|northern mills|NULL|NULL",
                        "3|Quick Bakery|NULL|NULL",
                        "4|NULL|NULL|NULL");
        change("SUP", "rule_params = rule_params || '{\"return_columns\": {\"id\": \"code\"}}'");
        assertThat(mistake()).contains("would overwrite id");
    }

    @Test
    void aConfirmedMatchReleasesItsRejectAndARefusedOneIsNotMadeAgain() {
        lookup(", `return_columns`: {`supplier`: `code`}");
        publish();
        sql(
                "SELECT dq.decide_match('SUP', '3', '8', 'same', 'Trading name'), dq.decide_match('SUP', '1', '7', 'not_same', 'Rival')");
        replay();
        assertThat(passed("id, supplier")).contains("3|8");
        reload("(5, 'Quick Bakery'), (6, 'Harbor Freight Limited')");
        assertThat(matches(publish())).containsExactly("5|8|1");
        assertThat(rows("SELECT key_in, ref_key FROM dq.fuzzy_translations")).containsExactly("3|8");
    }

    @Test
    void theLoserOfAOneToOneMatchStaysOutInAReplay() {
        reload("(1, 'Harbor Freight Limited'), (2, 'Harbour Freight Limited')");
        lookup(", `one_to_one`: true");
        assertThat(matches(publish())).containsExactly("2|7|1");
        assertThat(replay().counts().passed()).isZero();
    }

    @Test
    void aStoredIndexIsReusedUntilTheReferenceChangesOrItIsDamaged() {
        lookup(", `store_index`: true");
        assertThat(indexUse(publish())).isEqualTo("stored");
        RunReport again = publish();
        assertThat(indexUse(again)).isEqualTo("reused");
        assertThat(matches(again)).containsExactly("1|7|1", "2|8|1");
        sql("UPDATE stage.suppliers SET code = 15 - code");
        assertThat(matches(publish())).containsExactly("1|8|1", "2|7|1");
        sql("UPDATE dq.fuzzy_indexes SET bytes = substr(bytes, 1, 60)");
        assertThat(indexUse(publish())).isEqualTo("stored");
    }

    @Test
    void aRunDoesNotWaitForAnotherThatIsReplacingTheIndex() {
        lookup(", `store_index`: true");
        publish();
        sql("INSERT INTO stage.suppliers VALUES (9, 'Quick Bakery')");
        try (Psql other = database().owner().connect()) {
            other.execute("BEGIN; DELETE FROM dq.fuzzy_indexes");
            assertThat(matches(publish())).contains("3|9|1");
        }
    }

    @Test
    void eachRoleMayDoItsOwnPartAndNoMore() {
        database().createRoles();
        engine.init();
        Login operator = database().newMember("operator");
        lookup(", `store_index`: true");
        job("flag_stage = false");
        sql("GRANT ALL ON SCHEMA stage TO %1$s; GRANT ALL ON ALL TABLES IN SCHEMA stage TO %1$s"
                .formatted(operator.role()));
        RunReport report = expect(Ending.PUBLISHED, new Engine(operator.dataSource()).run(RunRequest.of("orders")));
        try (Psql runner = operator.connect();
                Psql steward = database().newMember("steward").connect()) {
            String indexes = "SELECT count(*) > 0 FROM dq.fuzzy_indexes";
            assertThat(runner.value(indexes)).isEqualTo("t");
            sql("REVOKE ALL ON stage.suppliers FROM " + operator.role());
            assertThat(runner.value(indexes)).isEqualTo("f");
            assertThatThrownBy(() -> runner.execute("INSERT INTO dq.fuzzy_matches TABLE dq.fuzzy_matches"))
                    .hasMessageContaining("row-level security");
            assertThatThrownBy(() -> steward.execute(indexes)).hasMessageContaining("permission denied");
            assertThat(steward.value("SELECT count(*) FROM dq.fuzzy_explanations WHERE run_id = " + report.runId()))
                    .isEqualTo("2");
            steward.execute("SELECT dq.decide_match('SUP', '3', '8', 'same', 'Trading name')");
            assertThat(steward.value("SELECT decided_by = session_user FROM dq.fuzzy_translations"))
                    .isEqualTo("t");
        }
        assertThat(Long.parseLong(value("SELECT dq.trim_fuzzy_results('0')"))).isGreaterThanOrEqualTo(2);
        assertThat(matches(report)).isEmpty();
    }
}
