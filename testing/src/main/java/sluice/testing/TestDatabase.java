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

    /** Does what init asks of an administrator, since the owner may not create roles. The next init grants to them. */
    public void createRoles() {
        try (Psql psql = owner.connect()) {
            psql.rows("SELECT role_name FROM dq.roles").forEach(role -> administer("CREATE ROLE " + role));
        }
    }

    /** A further role, which is only an author, operator, steward or auditor. */
    public Login newMember(String duty) {
        Login login = newLogin();
        administer("GRANT sluice_%s_%s TO %s".formatted(name, duty, login.role()));
        return login;
    }

    @Override
    public void close() {
        administer("DROP DATABASE " + name + " WITH (FORCE)");
        administer("DROP ROLE " + String.join(", ", roles));
        administer("""
                DO $$ DECLARE made regrole; BEGIN
                    FOR made IN SELECT oid FROM pg_roles WHERE strpos(rolname, '%s') > 0 LOOP EXECUTE 'DROP ROLE ' || made; END LOOP;
                END $$""".formatted(name.substring(0, 30)));
    }

    /** Runs SQL in another database, as a role that may create roles and databases. */
    public static void administer(String sql) {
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
