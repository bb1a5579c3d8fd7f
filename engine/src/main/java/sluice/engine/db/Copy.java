package sluice.engine.db;

import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOperation;
import org.postgresql.copy.CopyOut;

/** Streams rows of text out of the server and into it. */
public record Copy(Session session) {
    private static final String SPECIAL = "\b\f\n\r\t\013\\";
    private static final String ESCAPED = "bfnrtv\\";
    private static final int BLOCKS_AT_ONCE = 4 * Runtime.getRuntime().availableProcessors();
    private static final int MAX_BLOCK = 512;

    /** Rows in COPY's text format. */
    public static final class Lines {
        private final StringBuilder text = new StringBuilder();

        /** Adds fields that need no escaping, or are escaped already. */
        public Lines raw(CharSequence fields) {
            text.append(fields).append('\t');
            return this;
        }

        public Lines add(long number) {
            text.append(number).append('\t');
            return this;
        }

        public Lines add(@Nullable String value) {
            if (value == null) {
                return raw("\\N");
            }
            for (int i = 0; i < value.length(); i++) {
                char c = value.charAt(i);
                int special = c < ' ' || c == '\\' ? SPECIAL.indexOf(c) : -1;
                if (special < 0) {
                    text.append(c);
                } else {
                    text.append('\\').append(ESCAPED.charAt(special));
                }
            }
            return raw("");
        }

        public void end() {
            text.setCharAt(text.length() - 1, '\n');
        }
    }

    /** Hands on each row of a query, in an array that is used again. */
    public void out(String query, int columns, Consumer<@Nullable String[]> reader) {
        String sql = "COPY (" + query + ") TO STDOUT";
        session.watch(sql, statement -> {
            CopyOut copy = manager().copyOut(sql);
            try {
                @Nullable String[] row = new String[columns];
                for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
                    split(line, row);
                    reader.accept(row);
                }
                return true;
            } finally {
                abandon(copy);
            }
        });
    }

    /** Fills a table with the rows written for each number below the count, in order. The writer runs on all cores. */
    public void in(String table, int count, ObjIntConsumer<Lines> writer) {
        String sql = "COPY " + table + " FROM STDIN";
        int size = Math.max(1, Math.min(MAX_BLOCK, count / (16 * BLOCKS_AT_ONCE)));
        int blocks = (count + size - 1) / size;
        IntFunction<byte[]> block = number -> {
            Lines lines = new Lines();
            for (int i = number * size; i < Math.min(count, (number + 1) * size); i++) {
                writer.accept(lines, i);
            }
            return lines.text.toString().getBytes(StandardCharsets.UTF_8);
        };
        session.watch(sql, statement -> {
            CopyIn copy = manager().copyIn(sql);
            try {
                for (int from = 0; from < blocks && !session.isCancelled(); from += BLOCKS_AT_ONCE) {
                    for (byte[] bytes : IntStream.range(from, Math.min(blocks, from + BLOCKS_AT_ONCE))
                            .parallel()
                            .mapToObj(block)
                            .toList()) {
                        copy.writeToCopy(bytes, 0, bytes.length);
                    }
                }
                return copy.endCopy();
            } finally {
                abandon(copy);
            }
        });
    }

    private CopyManager manager() throws SQLException {
        return session.connection().unwrap(PGConnection.class).getCopyAPI();
    }

    /** The driver would make the rollback wait for ever behind an unfinished COPY. */
    private static void abandon(CopyOperation copy) throws SQLException {
        if (copy.isActive()) {
            copy.cancelCopy();
        }
    }

    private static void split(byte[] line, @Nullable String[] row) {
        int start = 0;
        int column = 0;
        boolean escapes = false;
        for (int i = 0; i < line.length; i++) {
            escapes |= line[i] == '\\';
            if (line[i] == '\t' || line[i] == '\n') {
                String field = new String(line, start, i - start, StandardCharsets.UTF_8);
                row[column++] = escapes ? unescaped(field) : field;
                start = i + 1;
                escapes = false;
            }
        }
    }

    private static @Nullable String unescaped(String field) {
        if (field.equals("\\N")) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        int i = 0;
        while (i < field.length()) {
            char c = field.charAt(i++);
            text.append(c == '\\' ? SPECIAL.charAt(ESCAPED.indexOf(field.charAt(i++))) : c);
        }
        return text.toString();
    }
}
