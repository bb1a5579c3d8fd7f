package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.engine.plan.Stage;
import sluice.metadata.Batch;
import sluice.metadata.Json;
import sluice.sql.Cell;
import sluice.sql.Column;

/**
 * Recognises a batch: the same for the same source values, in any order of rows.
 *
 * <p>Publishing keeps one core busy, so the digest of a large stage is worked out meanwhile, on a second connection.
 * The run's lock makes sure that it sees the same rows. It never waits for a lock itself: behind a loader's queued
 * TRUNCATE it would wait for the run that is waiting for it. When it cannot start, the run does the work itself.
 */
public final class Digest implements AutoCloseable {
    private final Session session;
    private final Stage stage;
    private final Cancellation cancellation = new Cancellation();
    private final CompletableFuture<Optional<String>> beside = new CompletableFuture<>();
    private volatile boolean reading;
    private @Nullable String value;

    public Digest(Session session, Stage stage) {
        this.session = session;
        this.stage = stage;
    }

    public void startBeside(DataSource database) {
        if (value != null || stage.isCopy()) {
            return;
        }
        String zone = session.one("SHOW TimeZone", row -> row.getString(1));
        Thread thread = new Thread(() -> {
            try (Session second = Session.begin(database, cancellation)) {
                second.execute("LOCK TABLE " + stage.name().sql() + " IN ACCESS SHARE MODE NOWAIT");
                reading = true;
                second.set("TimeZone", zone);
                second.set("max_parallel_workers_per_gather", "0");
                beside.complete(Optional.of(read(second)));
            } catch (RuntimeException e) {
                beside.complete(Optional.empty());
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** @param id the caller's name for the delivery */
    public Batch batch(@Nullable String id) {
        ObjectNode columns = Json.object();
        stage.columns().forEach(column -> columns.put(column.name(), column.type()));
        return new Batch(id, get(), columns);
    }

    private String get() {
        if (value == null) {
            value = (reading ? beside.join() : Optional.<String>empty()).orElseGet(() -> read(session));
        }
        return value;
    }

    @Override
    public void close() {
        cancellation.cancel("The run has ended.");
    }

    private String read(Session reader) {
        return reader.one(query(stage), row -> row.getString(1));
    }

    public static String query(Stage stage) {
        return "SELECT count(*) || ':' || coalesce(sum("
                + ofRow(
                        stage.columns().stream().map(stage::cell).toList(),
                        stage.table().columnNames()) + "), 0) FROM " + stage.from();
    }

    /** A bigint for the values of a row, whatever the order of its columns. */
    private static String ofRow(List<Cell> row, List<String> names) {
        String cells = IntStream.range(0, row.size())
                .mapToObj(i -> "coalesce(" + row.get(i).hash(names.get(i).hashCode()) + ", 0)")
                .collect(joining(" # "));
        // Unless the combined hash is hashed again, two rows could swap a value without changing the sum.
        return "hashint8extended(0, " + cells + ")";
    }

    /** Of the values' text, so that a row is still known after a column has changed its type, and in the reject table. */
    public static String ofText(String alias, List<String> columns) {
        return ofText(alias, columns, name -> name);
    }

    /** @param storedAs where each column's value is */
    public static String ofText(String alias, List<String> columns, UnaryOperator<String> storedAs) {
        return ofRow(
                columns.stream()
                        .map(name -> new Cell(alias, Column.text(storedAs.apply(name)), true, null))
                        .toList(),
                columns);
    }
}
