package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.metadata.Json;
import sluice.testing.Login;
import sluice.testing.TestDatabase;

class RunTest extends CommandTest {

    @BeforeEach
    void load() {
        stage("id text, quantity text", "('a', '1'), ('a', '2'), ('b', 'secret'), ('c', '900')");
        rule("DUP", "De_Dupe_Check", "{`keys`: [`id`]}");
        rule("QTY", "Row_Level_DQ_Reject", "quantity::int > {{max}}", "{`max`: 500}");
    }

    @Test
    void printsASummaryWithNoRowValues() {
        Command.Result result = sluice.run("run", "orders").expect(0);
        assertThat(result.out())
                .containsPattern("QTY +reject +failed +2 +1")
                .contains("3 rejected, to stage.orders_reject");
        assertThat(result.err()).contains("flag_stage");
        assertThat(result.out() + result.err()).doesNotContain("secret");
    }

    @Test
    void printsALineOfJsonForEachJobAndExitsWithTheHighestCode() {
        Command.Result result = sluice.run("run", "ordrs", "--group", "default", "--json", "--param", "max=1000")
                .expect(2);
        List<JsonNode> lines = result.out().lines().map(Json::parse).toList();
        assertThat(lines).extracting(line -> line.path("status").asText()).containsExactly("failed", "published");
        assertThat(Stream.of("rows_read", "rows_passed", "rows_rejected", "rows_duplicate")
                        .map(key -> lines.get(1).path(key).asInt()))
                .containsExactly(4, 2, 2, 1);
        assertThat(result.err()).contains("Did you mean orders?");
    }

    @Test
    void exitsWithOneWhenHeld() {
        job("max_reject_percent = 10");
        assertThat(sluice.run("run", "orders").expect(1).err()).contains("max_reject_percent");
    }

    @Test
    void explainsWithoutChangingAnything() {
        assertThat(sluice.run("explain", "orders", "--param", "max=7").expect(0).out())
                .contains("quantity::int > 7", "row_number()");
        assertThat(value("SELECT count(*), to_regclass('stage.orders_dq') FROM dq.runs"))
                .isEqualTo("0|NULL");
    }

    @Test
    void explainsItselfWhenCalledWrongly() {
        assertThat(sluice.run("run", "--help").expect(0).out()).contains("Examples:");
        assertThat(sluice.run("explan").expect(2).err()).contains("sluice explain");
        sluice.run("run").expect(2);
        sluice.run().expect(2);
    }

    @Test
    void neverShowsAPassword() {
        Login login = database().owner();
        String elsewhere =
                "postgresql://%s:hunter2@%s:%d/no_such_database".formatted(login.role(), login.host(), login.port());
        assertThat(sluice.run("run", "orders", "--db", elsewhere).expect(3).err())
                .doesNotContain("hunter2");
        assertThat(sluice.run("init", "--db", "mysql://u:hunter2@localhost/x")
                        .expect(2)
                        .err())
                .doesNotContain("hunter2");
        assertThat(sluice.run("init", elsewhere).expect(2).err()).doesNotContain("hunter2");
    }

    @Test
    void takesAJdbcUrlAndAPasswordFromTheEnvironment(@TempDir Path folder) throws IOException {
        Login login = database().owner();
        String place = "%s:%d/%s".formatted(login.host(), login.port(), login.database());
        new Command(Map.of("PGPASSWORD", login.password()))
                .run("--db", "jdbc:postgresql://" + place + "?user=" + login.role(), "run", "orders")
                .expect(0);
        Path pgpass = Files.writeString(folder.resolve("pgpass"), "*:*:*:" + login.role() + ":" + login.password());
        new Command(Map.of("PGPASSFILE", pgpass.toString()))
                .run("run", "orders", "--db", "postgres://" + login.role() + "@" + place)
                .expect(0);
    }

    @Test
    void saysToRunInitOnANewDatabase() {
        try (TestDatabase empty = new TestDatabase()) {
            assertThat(Command.on(empty.owner().url())
                            .run("run", "orders")
                            .expect(2)
                            .err())
                    .contains("sluice init");
        }
    }
}
