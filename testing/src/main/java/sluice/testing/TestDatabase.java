package sluice.testing;

import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.postgresql.ds.PGSimpleDataSource;

/** An empty database of its own, owned by a new role that is not a superuser. */
public final class TestDatabase implements AutoCloseable {
    private static final String PASSWORD = "test-password";

    private final String name = "sluice_" + UUID.randomUUID().toString().replace("-", "");
    private final List<String> roles = new ArrayList<>();
    private final Login owner;

    public TestDatabase() {
        owner = newLogin();
        administer("CREATE DATABASE " + name + " OWNER " + owner.role() + " ENCODING 'UTF8' TEMPLATE template0");
    }

    public Login owner() {
        return owner;
    }

    /** A further role, which may connect and has been granted nothing. */
    public Login newLogin() {
        String role = name + "_" + roles.size();
        administer("CREATE ROLE " + role + " LOGIN PASSWORD '" + PASSWORD + "' ROLE CURRENT_USER");
        roles.add(role);
        URI server = TestServer.ADMIN;
        return new Login(server.getHost(), server.getPort() < 0 ? 5432 : server.getPort(), name, role, PASSWORD);
    }

    @Override
    public void close() {
        administer("DROP DATABASE " + name + " WITH (FORCE)");
        administer("DROP ROLE " + String.join(", ", roles));
    }

    private static void administer(String sql) {
        URI server = TestServer.ADMIN;
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl("jdbc:" + server.toString().replaceFirst("//[^/]*@", "//"));
        if (server.getUserInfo() != null) {
            String[] login = server.getUserInfo().split(":", 2);
            source.setUser(login[0]);
            source.setPassword(login.length > 1 ? login[1] : null);
        }
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }
}
