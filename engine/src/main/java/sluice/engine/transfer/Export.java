package sluice.engine.transfer;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.sql.Mistake;

/**
 * Writes a table or a run's results to a file.
 *
 * @param open whether to write the open rejects of every run, instead of all those of one
 * @param raw whether CSV is for a program, so that text like a formula is left as it is
 */
public record Export(
        Engine engine,
        String source,
        @Nullable Long run,
        boolean open,
        Format format,
        boolean raw,
        Consumer<String> notices) {
    static final int FETCH_ROWS = 500;

    /** The kinds of file, named as their extensions. */
    public enum Format {
        CSV,
        TSV,
        XLSX,
        JSONL;

        public static Format named(String name) {
            String extension = name.replaceFirst("(?i)\\.gz$", "").replaceFirst("(?s).*\\.", "");
            return Stream.of(values())
                    .filter(format -> format.name().equalsIgnoreCase(extension))
                    .findFirst()
                    .orElseThrow(
                            () -> new Mistake(
                                    "The format of " + name
                                            + " is not known. End the name in .csv, .tsv, .xlsx or .jsonl, or give one of those as --format."));
        }
    }

    @FunctionalInterface
    interface RowAction {
        void accept(ResultSet row) throws SQLException, IOException;
    }

    /** The file appears whole, or stays as it was. Returns the number of rows. */
    public long to(Path file) {
        Path folder = requireNonNull(file.toAbsolutePath().resolve("..").normalize());
        if (!Files.isDirectory(folder) || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw new Mistake(
                    Files.isDirectory(folder)
                            ? file + " is not an ordinary file. For standard output, write -."
                            : "There is no folder " + folder + ".");
        }
        Path draft = folder.resolve(".sluice-" + java.util.UUID.randomUUID() + ".part");
        draft.toFile().deleteOnExit();
        try {
            try {
                long rows;
                try (OutputStream bytes = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
                        OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes) {
                    if (Files.exists(file)
                            && file.getFileSystem()
                                    .supportedFileAttributeViews()
                                    .contains("posix")) {
                        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
                    }
                    rows = to(out);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                return rows;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(file + " could not be written: " + e, e);
        }
    }

    public long to(OutputStream target) throws IOException {
        try (Session session = Session.snapshot(engine.database(), new Cancellation())) {
            Selection selection = Selection.of(session, source, run, open, notices);
            OutputStream out = new BufferedOutputStream(target, 1 << 16);
            long rows = switch (format) {
                case CSV, TSV -> text(session, selection, out);
                case XLSX -> SheetWriter.write(session, selection, out);
                // A json column keeps its line breaks, which can only be white space.
                case JSONL ->
                    stream(
                            session,
                            "SELECT translate(row_to_json(dq_row.*)::text, E'\\r\\n', '  ') FROM (" + selection.query()
                                    + ") dq_row",
                            FETCH_ROWS,
                            row -> out.write((row.getString(1) + "\n").getBytes(StandardCharsets.UTF_8)));
            };
            out.flush();
            return rows;
        }
    }

    private long text(Session session, Selection selection, OutputStream out) throws IOException {
        CsvWriter csv = CsvWriter.builder()
                .fieldSeparator(format == Format.TSV ? '\t' : ',')
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(out);
        csv.writeRecord(
                selection.columns().stream().map(column -> shown(column.name())).toList());
        @Nullable String[] cells = new String[selection.columns().size()];
        long rows = stream(session, selection.asText(), FETCH_ROWS, row -> {
            for (int i = 0; i < cells.length; i++) {
                String cell = row.getString(i + 1);
                cells[i] = cell == null ? null : shown(cell);
            }
            csv.writeRecord(cells);
        });
        csv.flush();
        return rows;
    }

    private String shown(String text) {
        return raw ? text : Spreadsheets.guard(text);
    }

    /** Holds no more rows in the heap than it fetches at a time. Returns how many there were. */
    static long stream(Session session, String query, int fetch, RowAction action) {
        return session.watch(query, statement -> {
            statement.setFetchSize(fetch);
            long rows = 0;
            try (ResultSet row = statement.executeQuery(query)) {
                for (; row.next(); rows++) {
                    action.accept(row);
                }
            } catch (IOException | UncheckedIOException e) {
                throw new UncheckedIOException(
                        "A file could not be written or read: " + e.getMessage(), new IOException(e));
            }
            return rows;
        });
    }
}
