package sluice.testing;

import java.sql.SQLException;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** One role's way into a test database. */
public record Login(String host, int port, String database, String role, String password) {

    public String url() {
        return "postgresql://%s:%s@%s:%d/%s".formatted(role, password, host, port, database);
    }

    public DataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl("jdbc:postgresql://%s:%d/%s".formatted(host, port, database));
        source.setUser(role);
        source.setPassword(password);
        return source;
    }

    public Psql connect() {
        try {
            return new Psql(dataSource().getConnection());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
