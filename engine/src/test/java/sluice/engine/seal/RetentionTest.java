package sluice.engine.seal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionTest extends SealedTest {

    private List<String> left() {
        return rows("SELECT name FROM stage.orders_reject ORDER BY 1");
    }

    @Test
    void keepsOpenRejectsAndThoseOfTheLatestBatch() {
        deliver("open", "released", "dismissed");
        deliver("latest dismissed", "latest superseded");
        sql(correction("true", "{`quantity`: `7`}"));
        List.of("released", "dismissed", "superseded").forEach(status -> close(status, "name LIKE '%" + status + "'"));
        assertThat(purge("1 day", false).rows()).isZero();
        assertThat(purge("0 days", true).rows()).isEqualTo(3);
        assertThat(left()).hasSize(5);

        assertThat(purge("0 days", false).rows()).isEqualTo(3);
        assertThat(left()).containsExactly("latest dismissed", "open");
        assertThat(value("SELECT count(*) FROM dq.corrections WHERE new_values <> '{}'"))
                .isEqualTo("2");
        assertThat(value("SELECT sum(rows_purged) FROM dq.reject_counts")).isEqualTo("3");
        assertThat(problems()).isEmpty();
    }

    @Test
    void aHeldRunsRejectsGoOnceALaterBatchIsPublished() {
        job("reject_retention = '0'");
        stage("name text, quantity text", "('held', '0')");
        hold();
        assertThat(purge("0 days", false).rows()).isZero();
        long run = deliver("open");
        assertThat(left()).containsExactly("open");
        assertThat(value("SELECT by_run_id FROM dq.reject_changes WHERE action = 'purged'"))
                .isEqualTo(Long.toString(run));
        assertThat(problems()).isEmpty();
    }

    @Test
    void hidesNoTampering() {
        long run = deliver("changed", "closed by hand", "deleted", "sound");
        deliver("latest");
        close("dismissed", "name <> 'closed by hand'");
        String deleted = id("deleted");
        sql("""
                UPDATE stage.orders_reject SET quantity = '1' WHERE name = 'changed';
                UPDATE stage.orders_reject SET dq_status = 'released' WHERE name = 'closed by hand';
                DELETE FROM stage.orders_reject WHERE name = 'deleted'""");
        assertThat(purge("0 days", false)).isEqualTo(new Retention.Purged(1, 2));
        assertThat(problems())
                .hasSize(3)
                .contains(reject(run, deleted, "is missing"), reject(run, id("changed"), "was changed"));
    }

    @Test
    void aRefusedPurgeLeavesTheRunPublished() {
        deliver("ann");
        close("dismissed", "true");
        sql(
                "CREATE TABLE stage.notes (id bigint REFERENCES stage.orders_reject (dq_reject_id)); INSERT INTO stage.notes VALUES ("
                        + id("ann") + ")");
        job("reject_retention = '0'");
        stage("name text, quantity text", "('good', '2')");
        assertThat(publish().notices()).anyMatch(notice -> notice.startsWith("Old rejects were not purged"));
        assertThat(problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"90", "soon", "-1 day", "1 day'; --"})
    void refusesWhatIsNotAnAge(String age) {
        assertThatThrownBy(() -> purge(age, false)).hasMessageContaining("--older-than takes an interval");
    }
}
