package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.testing.Login;

class PoolerTest extends CommandTest {
    private static final Path PGBOUNCER = Path.of("/usr/sbin/pgbouncer");

    @Test
    void worksThroughPgBouncerInTransactionMode(@TempDir Path folder) throws IOException {
        assumeTrue(Files.exists(PGBOUNCER), "PgBouncer is not installed");
        Login direct = database().owner();
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                pooled = host=%s port=%d dbname=%s user=%s password=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                default_pool_size = 3
                %s
                """.formatted(
                        direct.host(),
                        direct.port(),
                        direct.database(),
                        direct.role(),
                        direct.password(),
                        port,
                        System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
        Process pooler = new ProcessBuilder(PGBOUNCER.toString(), "--quiet", settings.toString()).start();
        try {
            Login pooled = new Login("127.0.0.1", port, "pooled", direct.role(), "unused");
            await().ignoreExceptions().untilAsserted(() -> pooled.connect().close());
            stage("quantity text", "('1'), ('1'), ('two')");
            condition("QTY", "quantity::int > 5");
            rule("DUP", "De_Dupe_Check", "{`keys`: [`quantity`]}");
            Command command = Command.on(pooled.url());
            command.run("init").expect(0);
            for (int i = 0; i < 3; i++) {
                assertThat(command.run("run", "orders", "--json")
                                .expect(0)
                                .json()
                                .path("rows_rejected")
                                .asInt())
                        .isEqualTo(2);
            }
            job("cron_expression = '* * * * * ?'");
            Command.Running serve = command.start("serve", "--port", "0", "--workers", "1");
            try {
                psql().awaitTrue("SELECT count(*) > 1 FROM dq.run_requests WHERE outcome = 'published'");
            } finally {
                serve.process().destroy();
            }
            serve.finish().expect(143);
        } finally {
            pooler.destroyForcibly();
        }
    }
}
