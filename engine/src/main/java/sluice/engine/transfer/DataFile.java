package sluice.engine.transfer;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import sluice.sql.Mistake;

/** A CSV file or a sheet: its header, and then its rows, each as wide as the header. */
final class DataFile {
    private static final int HEAD_ROWS = 30;
    private static final int HEAD_CHARACTERS = 1_000_000;

    private final Rows rows;
    private final List<String> notices;
    private final Deque<Row> ahead = new ArrayDeque<>();
    private final Row reused = new Row();
    private final Row header;
    private long emptyRows;

    private DataFile(Rows rows, ReadOptions options, List<String> notices) {
        this.rows = rows;
        this.notices = notices;
        List<Row> head = new ArrayList<>();
        long characters = 0;
        for (Row row = new Row(); head.size() < HEAD_ROWS && characters < HEAD_CHARACTERS && rows.next(row); ) {
            if (row.line > Objects.requireNonNullElse(options.skip(), 0) && (!head.isEmpty() || row.filled() > 0)) {
                if (row.isEmpty()) {
                    emptyRows++;
                } else {
                    head.add(row);
                    characters += row.starts[row.size];
                    row = new Row();
                }
            }
        }
        if (head.isEmpty()) {
            throw new Mistake("It is empty: it has no header.");
        }
        int at = options.skip() == null ? Header.find(head, rows instanceof SheetRows) : 0;
        header = head.get(at);
        if (at > 0) {
            notices.add("Took line " + header.line
                    + " as the header, and what is above it as a title. --skip sets another.");
        }
        ahead.addAll(head.subList(at + 1, head.size()));
        // A sheet does not store the empty names at the end of its header.
        while (rows instanceof SheetRows && ahead.stream().anyMatch(row -> row.size > header.size)) {
            header.add("");
        }
        if (header.size > 1 && header.texts().stream().skip(1).allMatch(name -> name.startsWith(" "))) {
            notices.add("A space follows each delimiter. Values keep it; names do not.");
        }
    }

    /**
     * Opens a file by what it holds, whatever its name. Each mistake and notice is given the label.
     *
     * @param file null for standard input
     */
    static <T> T read(
            @Nullable Path file,
            String label,
            ReadOptions options,
            Consumer<String> notify,
            Function<DataFile, T> use) {
        List<String> notices = new ArrayList<>();
        Path copy = null;
        if (file != null && (!Files.exists(file) || Files.isDirectory(file))) {
            throw new Mistake(
                    Files.exists(file)
                            ? label
                                    + " is a folder. Name a file in it, or load its files into a column with --column and --name-column."
                            : "There is no file " + label + ".");
        }
        // A pipe cannot be read through a channel's stream, which asks for its position.
        try (InputStream raw = new BufferedInputStream(
                file == null ? System.in : new java.io.FileInputStream(file.toFile()), 1 << 16)) {
            InputStream bytes =
                    startsWith(raw, "1f8b") ? new BufferedInputStream(new GZIPInputStream(raw, 1 << 16)) : raw;
            if (startsWith(bytes, "d0cf11e0")) {
                throw new Mistake(
                        "It is an old .xls workbook, or one with a password. Save it as .xlsx with none, or as CSV.");
            }
            boolean workbook = startsWith(bytes, "504b0304");
            if (workbook && (file == null || !Files.isRegularFile(file) || !bytes.equals(raw))) {
                copy = Files.createTempFile("sluice", ".xlsx");
                try (OutputStream out = Files.newOutputStream(copy)) {
                    BoundedInputStream.builder()
                            .setInputStream(bytes)
                            .setMaxCount(WorkbookLimits.MAX_BYTES)
                            .get()
                            .transferTo(out);
                }
            }
            try (Rows rows = workbook
                    ? new SheetRows(requireNonNull(copy == null ? file : copy), options.sheet(), notices)
                    : TextRows.open(bytes, options, notices)) {
                T result = use.apply(new DataFile(rows, options, notices));
                notices.forEach(notice -> notify.accept(label + ": " + notice));
                return result;
            }
        } catch (IOException e) {
            throw new Mistake(label + " is damaged, cut short or not to be read: " + e.getMessage() + ".");
        } catch (Mistake mistake) {
            throw mistake.in(label);
        } finally {
            if (copy != null) {
                org.apache.commons.io.FileUtils.deleteQuietly(copy.toFile());
            }
        }
    }

    private static boolean startsWith(InputStream bytes, String hex) throws IOException {
        bytes.mark(hex.length());
        boolean starts =
                HexFormat.of().formatHex(bytes.readNBytes(hex.length() / 2)).equals(hex);
        bytes.reset();
        return starts;
    }

    Header header() {
        return new Header(header.texts().stream().map(String::strip).toList(), header.line);
    }

    /** Before any row has been taken: the cells of the first few. */
    List<List<String>> firstRows() {
        return ahead.stream().map(Row::texts).toList();
    }

    void notice(String notice) {
        notices.add(notice);
    }

    /** The next row, which holds only until the next call, or null at the end. */
    @Nullable
    Row next() {
        while (!ahead.isEmpty() || rows.next(reused)) {
            Row row = ahead.isEmpty() ? reused : ahead.remove();
            if (row.isEmpty() || (row.size != header.size && row.filled() == 0)) {
                emptyRows++;
                continue;
            }
            while (row.size < header.size && rows instanceof SheetRows) {
                row.add("");
            }
            if (row.size != header.size) {
                throw String.join("", row.texts()).indexOf(0) >= 0
                        ? TextRows.notText(row.line)
                        : new Mistake(
                                "Line %d has %d %s, but the header on line %d has %d. Correct the line, or if the file is misread, set --delimiter or --skip.%s"
                                        .formatted(
                                                row.line,
                                                row.size,
                                                row.size == 1 ? "field" : "fields",
                                                header.line,
                                                header.size,
                                                header.size == 1 ? Header.ONE_COLUMN : ""));
            }
            return row;
        }
        if (emptyRows > 0) {
            notices.add("Left out " + emptyRows + (emptyRows == 1 ? " empty row." : " empty rows."));
        }
        return null;
    }
}
