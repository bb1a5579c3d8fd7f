package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.testing.Login;
import sluice.testing.Psql;

class EmbeddedTest {

    @Test
    void runsTheDemoOnAServerThatIsPrivateAndLasting(@TempDir Path folder) throws SQLException {
        Command sluice =
                new Command(Map.of("SLUICE_HOME", folder.resolve("my home").toString()));
        try {
            Command.Running rival = sluice.start("db", "url");
            assertThat(sluice.run("demo").expect(0).out())
                    .contains("published", "orders_reject", "DEMO-DUP", "\"two\"");
            URI url = URI.create(rival.finish().expect(0).out().strip());
            String[] login = url.getUserInfo().split(":");

            sluice.run("db", "stop").expect(0);
            assertThat(sluice.run("run", "demo_orders", "--json")
                            .expect(0)
                            .json()
                            .path("repeat_of")
                            .asInt())
                    .isOne();
            try (Psql psql = new Login(url.getHost(), url.getPort(), "postgres", login[0], login[1]).connect()) {
                assertThat(psql.value("SELECT current_setting('fsync'), current_setting('listen_addresses')"))
                        .isEqualTo("on|127.0.0.1");
            }
            assertThatThrownBy(new Login(url.getHost(), url.getPort(), "postgres", login[0], "guess")::connect)
                    .hasMessageContaining("password authentication failed");
            sluice.run("demo").expect(0);
        } finally {
            sluice.run("db", "delete", "--yes").expect(0);
        }
    }
}
