package sluice.cli;

import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;
import sluice.sql.Mistake;

/** Reads a database URL in psql's form or JDBC's. No message repeats it, since it may hold a password. */
final class DatabaseUrl {
    private static final Pattern PSQL = Pattern.compile(
            "(?:jdbc:)?postgres(?:ql)?://(?:([^:@/?]*)(?::([^/]*))?@)?([^/?]*)(?:/([^?]*))?(?:\\?(.*))?");
    private static final Map<String, String> PSQL_NAMES = Map.of(
            "application_name",
            "ApplicationName",
            "connect_timeout",
            "connectTimeout",
            "channel_binding",
            "channelBinding");
    private static final Map<String, String> VARIABLES =
            Map.of("PGUSER", "user", "PGPASSWORD", "password", "PGSSLMODE", "sslmode", "PGSSLROOTCERT", "sslrootcert");
    /** Held here because the logging framework keeps only a weak reference. The driver logs a bad URL whole. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    private DatabaseUrl() {}

    static DataSource dataSource(String url, Map<String, String> environment) {
        DRIVER_LOG.setLevel(Level.OFF);
        Properties defaults = new Properties();
        defaults.setProperty("ApplicationName", "sluice");
        // Statements prepared on the server would not follow a client through a transaction pooler.
        defaults.setProperty("prepareThreshold", "0");
        defaults.setProperty("tcpKeepAlive", "true");
        VARIABLES.forEach((variable, property) -> {
            if (environment.containsKey(variable)) {
                defaults.setProperty(property, environment.get(variable));
            }
        });
        try {
            Properties settings = Driver.parseURL(jdbcUrl(url.strip(), environment, defaults), defaults);
            if (settings == null) {
                throw unreadable();
            }
            PGSimpleDataSource source = new PGSimpleDataSource();
            for (String name : settings.stringPropertyNames()) {
                if (PGProperty.forName(name) != null) {
                    source.setProperty(name, settings.getProperty(name));
                }
            }
            return source;
        } catch (SQLException | IllegalArgumentException e) {
            throw unreadable();
        }
    }

    static String withoutPasswords(String text) {
        return text.replaceAll("(://[^:/@\\s]*:)\\S*@", "$1***@").replaceAll("(password=)[^&\\s']*", "$1***");
    }

    /** The login goes into the settings, since the driver does not read one before the host. */
    private static String jdbcUrl(String url, Map<String, String> environment, Properties settings) {
        Matcher parts = PSQL.matcher(url);
        if (!parts.matches()) {
            return url;
        }
        Optional.ofNullable(parts.group(1)).ifPresent(user -> settings.setProperty("user", decode(user)));
        Optional.ofNullable(parts.group(2)).ifPresent(password -> settings.setProperty("password", decode(password)));
        Map<String, String> query = new LinkedHashMap<>();
        Stream.ofNullable(parts.group(5))
                .flatMap(text -> Stream.of(text.split("&")))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> query.put(
                        PSQL_NAMES.getOrDefault(pair[0], pair[0]),
                        pair.length == 1 ? "" : url.startsWith("jdbc:") ? pair[1] : pair[1].replace("+", "%2B")));
        String host = parts.group(3).isEmpty() ? environment.getOrDefault("PGHOST", "localhost") : parts.group(3);
        if (decode(query.getOrDefault("host", host)).startsWith("/")) {
            throw new Mistake("Sluice connects over TCP, not a Unix socket. Name a host, such as localhost.");
        }
        boolean hasPort = host.matches(".*:[0-9]*");
        String port = hasPort || !environment.containsKey("PGPORT") ? "" : ":" + environment.get("PGPORT");
        String database = Objects.requireNonNullElse(parts.group(4), "").replace("+", "%2B");
        return "jdbc:postgresql://" + host + port + "/" + database + "?"
                + query.entrySet().stream()
                        .map(pair -> pair.getKey() + "=" + pair.getValue())
                        .collect(joining("&"));
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    private static Mistake unreadable() {
        return new Mistake("The database URL cannot be read. Write postgresql://user:password@host:port/database, with"
                + " any / or % in the password percent-encoded.");
    }
}
