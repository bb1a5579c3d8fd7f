package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuleFilesTest extends CommandTest {

    @Test
    void takesDbtTestsThroughAFileToARun(@TempDir Path folder) throws IOException {
        stage("id int", "(1), (2), (2)");
        Path dbt = Files.writeString(
                folder.resolve("schema.yml"), "models: [{name: orders, columns: [{name: id, tests: [unique, ours]}]}]");
        Command.Result converted = Command.on("not a database")
                .run("rules", "from-dbt", dbt.toString(), "--schema", "STAGE")
                .expect(0);
        assertThat(converted.err()).contains("line 1: ours on orders.id", "1 rule made, 1 not carried over.");
        String rules =
                Files.writeString(folder.resolve("rules.yml"), converted.out()).toString();

        assertThat(sluice.run("rules", "apply", rules).expect(0).out())
                .contains("+ rule stage.orders.id.unique", "Nothing was changed");
        assertThat(value("SELECT count(*) FROM dq.etl_dq_master")).isEqualTo("0");
        sluice.run("rules", "apply", rules, "--yes").expect(0);
        sluice.run("run", "orders").expect(0);
        assertThat(passed("id")).containsExactly("1");

        sluice.run("rules", "export", "orders", rules).expect(0);
        assertThat(Path.of(rules)).content().contains("etl_job_name: orders");
        assertThat(sluice.run("rules", "apply", rules, "--prune").expect(0).out())
                .isEqualTo("No changes.\n");
        assertThat(sluice.run("rules", "apply", dbt.toString()).expect(2).err())
                .contains("line 1: A rules file has no key models.");
    }
}
