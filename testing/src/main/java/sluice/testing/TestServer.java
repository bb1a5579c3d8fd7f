package sluice.testing;

import java.net.URI;
import java.nio.file.Path;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;
import sluice.embedded.EmbeddedServer;

/** The server that tests use: SLUICE_TEST_DB_URL, else a container where Docker runs, else the embedded one. */
final class TestServer {
    /** Logs in as a role that may create roles and databases. */
    static final URI ADMIN = URI.create(find());

    private TestServer() {}

    private static String find() {
        String named = System.getenv("SLUICE_TEST_DB_URL");
        if (named != null && !named.isBlank()) {
            return named.replaceFirst("^jdbc:", "");
        }
        return DockerClientFactory.instance().isDockerAvailable() ? container() : embedded();
    }

    private static String container() {
        PostgreSQLContainer container = new PostgreSQLContainer("postgres:17");
        container.start();
        return "postgresql://%s:%s@%s:%d/postgres"
                .formatted(
                        container.getUsername(),
                        container.getPassword(),
                        container.getHost(),
                        container.getFirstMappedPort());
    }

    private static String embedded() {
        EmbeddedServer server = new EmbeddedServer(Path.of("target", "server"));
        Runtime.getRuntime().addShutdownHook(new Thread(server::delete));
        return server.start().url();
    }
}
