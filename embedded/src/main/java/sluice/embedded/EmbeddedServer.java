package sluice.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOSupplier;

/**
 * A PostgreSQL server kept in one folder. It is durable, listens on loopback only, asks for a password, and outlives
 * the process that started it, so that psql and the next command find it running.
 */
public final class EmbeddedServer {
    private static final String HOST = "127.0.0.1";
    private static final String USER = "sluice";
    private static final String DATABASE = "postgres";

    private final Path home;
    private final Path data;
    private final Path passwordFile;
    private final Path portFile;
    private final Binaries binaries;

    public EmbeddedServer(Path home) {
        this.home = home.toAbsolutePath().resolve("postgres");
        this.data = this.home.resolve("data");
        this.passwordFile = this.home.resolve("password");
        this.portFile = this.home.resolve("port");
        this.binaries = new Binaries(this.home.resolve("binaries"));
    }

    /** Where the server listens, and its owner's login. */
    public record Address(int port, String password) {
        public String url() {
            return "postgresql://%s:%s@%s:%d/%s".formatted(USER, password, HOST, port, DATABASE);
        }

        public String jdbcUrl() {
            return "jdbc:postgresql://%s:%d/%s?user=%s&password=%s".formatted(HOST, port, DATABASE, USER, password);
        }

        @Override
        public String toString() {
            return HOST + ":" + port;
        }
    }

    /** Starts the server unless it is running, creating it first if it is new. */
    public Address start() {
        return exclusively(() -> {
            binaries.unpack();
            if (!Files.exists(data)) {
                create();
            }
            if (!isRunning()) {
                launch();
            }
            return new Address(Integer.parseInt(Files.readString(portFile)), Files.readString(passwordFile));
        });
    }

    /** Returns whether the server was running. */
    public boolean stop() {
        return Files.exists(data) && exclusively(this::shutDown);
    }

    /** Stops the server and removes it with all its data. */
    public void delete() {
        if (Files.exists(home)) {
            exclusively(() -> {
                shutDown();
                return PathUtils.deleteDirectory(home);
            });
        }
    }

    public Path folder() {
        return home;
    }

    private boolean isRunning() throws IOException {
        return Files.exists(data) && binaries.succeeds("pg_ctl", "status", "-D", data.toString());
    }

    private boolean shutDown() throws IOException {
        boolean running = isRunning();
        if (running) {
            binaries.run("pg_ctl", "stop", "-D", data.toString(), "--mode=fast", "--timeout=600");
        }
        return running;
    }

    private void create() throws IOException {
        byte[] secret = new byte[18];
        new SecureRandom().nextBytes(secret);
        Files.writeString(passwordFile, HexFormat.of().formatHex(secret));
        // The folder gets its real name only when whole, so a killed first start leaves nothing to repair.
        Path draft = Files.createTempDirectory(home, "draft");
        binaries.run(
                "initdb",
                "--pgdata=" + draft,
                "--username=" + USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--locale-provider=builtin",
                "--builtin-locale=C.UTF-8");
        Files.writeString(draft.resolve("postgresql.conf"), """
                listen_addresses = '%s'
                unix_socket_directories = ''
                shared_buffers = 512MB
                max_wal_size = 4GB
                """.formatted(HOST), StandardOpenOption.APPEND);
        Files.move(draft, data, StandardCopyOption.ATOMIC_MOVE);
    }

    private void launch() throws IOException {
        int port = freePort();
        Files.writeString(portFile, Integer.toString(port));
        String log = home.resolve("server.log").toString();
        binaries.run("pg_ctl", "start", "-D", data.toString(), "-l", log, "-o", "-p " + port, "--timeout=600");
    }

    /** Keeps the last port when it is free, so that a saved URL goes on working. */
    private int freePort() throws IOException {
        try {
            return bind(Files.exists(portFile) ? Integer.parseInt(Files.readString(portFile)) : 0);
        } catch (BindException | NumberFormatException lost) {
            return bind(0);
        }
    }

    private static int bind(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private <T> T exclusively(IOSupplier<T> action) {
        // A file lock keeps other processes out, but refuses rather than waits within one.
        synchronized (EmbeddedServer.class) {
            try {
                Files.createDirectories(home);
                Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwx------"));
                try (FileChannel lock =
                        FileChannel.open(home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    lock.lock();
                    return action.get();
                }
            } catch (IOException e) {
                throw new UncheckedIOException("The embedded PostgreSQL in " + home + " failed: " + e, e);
            }
        }
    }
}
