import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jooq.codegen.GenerationTool;
import org.jooq.meta.jaxb.Configuration;
import org.jooq.meta.jaxb.Database;
import org.jooq.meta.jaxb.Generate;
import org.jooq.meta.jaxb.Generator;
import org.jooq.meta.jaxb.Target;
import sluice.embedded.EmbeddedServer;
import sluice.liquibase.Migrator;

/** A build step: runs the changelog on a scratch server and has jOOQ describe the result. */
final class GenerateTables {
    private GenerateTables() {}

    public static void main(String[] arguments) throws Exception {
        Logger.getLogger("").setLevel(Level.SEVERE);
        Path target = Path.of(arguments[0]);
        Path stamp = target.resolve("generated-sources/changelog.txt");
        String changelog = changelog(Path.of(arguments[1]));
        if (Files.exists(stamp) && Files.readString(stamp).equals(changelog)) {
            return;
        }
        EmbeddedServer server = new EmbeddedServer(target.resolve("server"));
        server.delete();
        try (Connection connection = DriverManager.getConnection(server.start().jdbcUrl())) {
            connection.setAutoCommit(false);
            Migrator.migrate(connection);
            connection.commit();
            GenerationTool tool = new GenerationTool();
            tool.setConnection(connection);
            tool.run(configuration(target.resolve("generated-sources/jooq")));
        } finally {
            server.delete();
        }
        Files.writeString(stamp, changelog);
    }

    private static String changelog(Path folder) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }

    private static Configuration configuration(Path output) {
        return new Configuration()
                .withGenerator(new Generator()
                        .withDatabase(new Database()
                                .withInputSchema("dq")
                                .withExcludes("databasechangelog.*|qrtz_.*")
                                .withIncludeRoutines(false)
                                .withTableValuedFunctions(false)
                                .withIncludeIndexes(false)
                                .withIncludeCheckConstraints(false))
                        .withGenerate(new Generate().withComments(false).withImplicitJoinPathsToMany(false))
                        .withTarget(new Target()
                                .withPackageName("sluice.metadata.generated")
                                .withDirectory(output.toString())));
    }
}
