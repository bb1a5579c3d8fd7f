package sluice.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.engine.EngineTest;
import sluice.engine.RunReport.Ending;
import sluice.engine.authoring.Checker;
import sluice.engine.authoring.Trial;
import sluice.engine.authoring.TrialRequest;
import sluice.engine.db.Cancellation;
import sluice.metadata.RowCounts;

class FileSourceTest extends EngineTest {
    private Path folder = Path.of("");

    @BeforeEach
    void aJobOnAFolder(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("drop"));
        System.setProperty("sluice.files", folder.toString());
        sql("DELETE FROM dq.source_files");
        job("source_file = '*.csv', source_options = '{\"settle_seconds\": 0}'");
        condition("QTY", "quantity::int > 500");
    }

    @AfterEach
    void forgetTheFolder() {
        System.clearProperty("sluice.files");
    }

    private Path drop(String name, String rows) throws IOException {
        return Files.writeString(folder.resolve(name), "id,quantity\n" + rows);
    }

    private RowCounts trial() {
        return new Trial(engine, new TrialRequest("orders", Map.of(), List.of(), null, null, 1))
                .run(step -> {}, new Cancellation())
                .verdicts()
                .counts();
    }

    @Test
    void takesEachFileOnceAndFailsWithoutANewOne() throws IOException {
        sql("CREATE TABLE stage.fact (id text, quantity int)");
        job("load_params = '{\"table\": \"stage.fact\", \"mode\": \"append\"}'");
        drop("1.csv", "a,1\n\nb,900\n");
        assertThat(new Checker(engine, Map.of()).job("orders").errors()).isZero();
        assertThat(trial()).isEqualTo(new RowCounts(2, 1, 0));
        publish();
        assertThat(rejected("id, dq_source_file, dq_source_line")).containsExactly("b|1.csv|4");

        drop("copy.csv", "a,1\n\nb,900\n");
        assertThat(mistake()).contains("No new file", "a copy of 1.csv");
        assertThat(passed("id")).containsExactly("a");
        assertThat(trial()).isEqualTo(new RowCounts(2, 1, 0));

        drop("2.csv", "c,1\n");
        drop("3.csv", "d\ne,1");
        assertThat(mistake()).contains("3.csv: Line 2 has 1 field");
        drop("3.csv", "d,1");
        publish();
        correct("true", "{`quantity`: 9}");
        replay();
        assertThat(rows("SELECT id FROM stage.fact ORDER BY 1")).containsExactly("a", "b", "c", "d");
    }

    @Test
    void anApprovalPublishesTheHeldFileAlone() throws IOException {
        job("max_reject_percent = 10");
        drop("1.csv", "a,1\nb,900\n");
        hold();
        hold();
        drop("2.csv", "c,1\n");
        expect(
                Ending.PUBLISHED,
                engine.run(engine.approve(Long.parseLong(value("SELECT max(run_id) FROM dq.runs")), "expected", null)));
        assertThat(passed("id")).containsExactly("a");
        assertThat(rejected("id")).containsExactly("b");
        publish();
        assertThat(passed("id")).containsExactly("c");
    }

    @Test
    void noticesAFileThatHasGrownSinceItWasFound() throws IOException {
        drop("1.csv", "a,1\n");
        drop(".2.csv", "a,1\n");
        List<Drop> found = Drop.matching("*");
        assertThat(found).hasSize(1);
        drop("1.csv", "a,1\nb,2\n");
        assertThatThrownBy(found.get(0)::requireUnchanged).hasMessageContaining("still being written");
    }

    @Test
    void keepsALoadersRowsAndReadsNothingOutsideItsFolder() throws IOException {
        stage("id text, quantity int", "('mine', 1)");
        drop("1.csv", "a,1\n");
        assertThat(mistake()).contains("holds rows that Sluice did not put there");
        sql("TRUNCATE stage.orders");
        publish();

        Path outside = drop("../outside.csv", "x,1\n");
        Files.createSymbolicLink(folder.resolve("link.csv"), outside);
        for (String pattern : List.of("*.csv", "../*.csv", outside.toString())) {
            job("source_file = '" + pattern + "'");
            assertThat(mistake()).contains("inside SLUICE_FILES");
        }
    }

    @Test
    void anAppendTakesOnlyTheNewRowsOfAFileThatHasGrown() throws IOException {
        job("allow_empty = true, load_params = '{\"table\": \"stage.fact\"}'");
        drop("1.csv", "a,1\nb,900");
        drop("2.csv", "c,3\n");
        publish();
        drop("1.csv", "a,1\nb,900\nd,4\n");
        publish();
        drop("1.csv", "a,1\nb,900\nd,4\ne,5\n");
        publish();
        assertThat(rows("SELECT id FROM stage.fact ORDER BY 1")).containsExactly("a", "c", "d", "e");
        assertThat(rejected("id")).containsExactly("b");
    }

    @Test
    void filesThatWerePublishedTogetherAreRepeatedTogether() throws IOException {
        job("load_params = '{\"table\": \"stage.fact\"}'");
        drop("1.csv", "a,1\nb,900\n");
        drop("2.csv", "c,3\n");
        publish();
        sql("UPDATE dq.source_files SET is_taken = false WHERE file_name = '1.csv'");
        assertThat(mistake()).contains("would be loaded twice");
        sql("UPDATE dq.source_files SET is_taken = false");
        drop("3.csv", "d,4\n");
        publish();
        publish();
        assertThat(rows("SELECT id FROM stage.fact ORDER BY 1")).containsExactly("a", "c", "d");
        assertThat(rejected("id")).containsExactly("b");
    }
}
