package sluice.engine.transfer;

import static java.util.stream.Collectors.joining;

import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.TableName;

/** Streams a file's rows into COPY. The socket's buffer lets the server work on one block while the next is parsed. */
final class Copier {
    private static final int BLOCK = 1 << 16;
    private static final int REMEMBERED_LINES = 1 << 27;

    /** @param cell the column's place in the file */
    record Feed(int cell, Column column) {}

    private final DataFile file;
    private final List<Feed> feeds;
    private final List<Integer> unnamed;
    private final @Nullable String origin;

    /** The lines on which rows start, for turning the server's row number into the file's. */
    private final BitSet lines = new BitSet();

    private byte[] block = new byte[2 * BLOCK];
    private int used;

    /**
     * @param unnamed cells that have neither a name nor a column, and so must be empty
     * @param origin the file's name, if each row is to carry that and its line
     */
    Copier(DataFile file, List<Feed> feeds, List<Integer> unnamed, @Nullable String origin) {
        this.file = file;
        this.feeds = feeds;
        this.unnamed = unnamed;
        this.origin = origin;
    }

    long copy(Session session, TableName table) {
        String columns = Stream.concat(
                        feeds.stream().map(feed -> feed.column.sql()),
                        origin == null ? Stream.empty() : FileSource.COLUMNS.stream())
                .collect(joining(", "));
        String sql = "COPY " + table.sql() + " (" + columns + ") FROM STDIN";
        return session.watch(sql, statement -> {
            CopyIn copy = statement
                    .getConnection()
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(sql);
            try {
                long sent = send(copy);
                long taken = copy.endCopy();
                if (taken != sent) {
                    throw new Mistake("%s took %d rows instead of %d. Remove the trigger on it that diverts rows."
                            .formatted(table, taken, sent));
                }
                return taken;
            } catch (PSQLException e) {
                throw refusal(e, table);
            } finally {
                if (copy.isActive()) {
                    copy.cancelCopy();
                }
            }
        });
    }

    private long send(CopyIn copy) throws SQLException {
        int[] cells = feeds.stream().mapToInt(Feed::cell).toArray();
        int[] empty = unnamed.stream().mapToInt(Integer::intValue).toArray();
        boolean[] text = new boolean[cells.length];
        IntStream.range(0, text.length)
                .forEach(i -> text[i] = feeds.get(i).column.isText());
        long rows = 0;
        for (Row row = file.next(); row != null; row = file.next()) {
            if (origin != null) {
                row.add(origin);
                row.add(Long.toString(row.line));
            }
            int room = used + 3 * (row.starts[row.size] + row.size);
            if (room > block.length) {
                block = Arrays.copyOf(block, room);
            }
            for (int i = 0; i < cells.length; i++) {
                write(row, cells[i], text[i]);
            }
            if (origin != null) {
                write(row, row.size - 2, true);
                write(row, row.size - 1, true);
            }
            block[used - 1] = '\n';
            for (int cell : empty) {
                if (!row.text(cell).isBlank()) {
                    throw new Mistake(
                            "Line %d has a value in field %d, which has no name in the header. Name it, or leave it out with --ignore-extra."
                                    .formatted(row.line, cell + 1));
                }
            }
            if (row.line < REMEMBERED_LINES) {
                lines.set((int) row.line);
            }
            if (used >= BLOCK) {
                copy.writeToCopy(block, 0, used);
                used = 0;
            }
            rows++;
        }
        copy.writeToCopy(block, 0, used);
        return rows;
    }

    /** In COPY's text format, where a backslash is always escaped, so that no value can be the end marker. */
    private void write(Row row, int cell, boolean text) {
        char[] from = row.characters;
        byte[] to = block;
        int at = used;
        int start = row.starts[cell];
        int end = row.starts[cell + 1];
        if (start == end && !(text && row.given[cell])) {
            to[at++] = '\\';
            to[at++] = 'N';
        }
        for (int i = start; i < end; i++) {
            char c = from[i];
            if (c < ' ' || c > '~' || c == '\\') {
                at = writeAwkward(new String(from, i, end - i), at, row.line);
                break;
            }
            to[at++] = (byte) c;
        }
        to[at] = '\t';
        used = at + 1;
    }

    private int writeAwkward(String rest, int start, long line) {
        int at = start;
        for (byte b : rest.getBytes(StandardCharsets.UTF_8)) {
            if (b == 0) {
                throw TextRows.notText(line);
            }
            if (b == '\\' || b == '\t' || b == '\n' || b == '\r') {
                block[at++] = '\\';
            }
            block[at++] = b == '\n' ? (byte) 'n' : b == '\r' ? (byte) 'r' : b;
        }
        return at;
    }

    private RuntimeException refusal(PSQLException thrown, TableName table) {
        DatabaseError error = new DatabaseError(thrown);
        ServerErrorMessage server = thrown.getServerErrorMessage();
        // The server's context may be in any language: COPY orders, line 3, column quantity: "two".
        Matcher place = Pattern.compile("COPY " + Pattern.quote(table.table()) + "\\D+(\\d+)(?:, \\S+ (.*?) ?:)?")
                .matcher(server == null ? "" : String.valueOf(server.getWhere()));
        if (!error.isDataError() || !place.find()) {
            return error;
        }
        String where = lines.stream()
                .skip(Long.parseLong(place.group(1)) - 1)
                .mapToObj(line -> "Line " + line)
                .findFirst()
                .orElse("Row " + place.group(1));
        String column = feeds.stream()
                .map(Feed::column)
                .filter(any -> any.name().equals(place.group(2)))
                .map(any -> ", column " + any.name() + " (" + any.type() + ")")
                .findFirst()
                .orElse("");
        return new Mistake(where + column + ": " + error.textWithoutValues()
                + " Correct the file, or load it into text columns and let a rule reject such rows.");
    }
}
