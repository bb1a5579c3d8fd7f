package sluice.engine.fuzzy;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import sluice.engine.db.Copy;
import sluice.engine.db.Session;
import sluice.matching.FuzzyIndex;
import sluice.matching.Normalization;
import sluice.matching.Rows;
import sluice.matching.Workers;
import sluice.sql.Cell;
import sluice.sql.Quote;
import sluice.sql.TableName;

/**
 * The table that a lookup searches. A row with no key cannot be named as a match, and is left out.
 *
 * @param source the table itself, or a copy of it as it was at one moment
 */
record Reference(TableName name, TableName source, Cell key, List<Cell> columns) {
    /**
     * The reference made ready for matching, in the order of its keys.
     *
     * @param hashes each row's {@link #hash()}
     */
    @SuppressWarnings("ArrayRecordComponent") // A million boxed numbers would triple the memory.
    record Indexed(Texts keys, long[] hashes, FuzzyIndex index) {
        String content() {
            return Reference.content(hashes.length, LongStream.of(hashes).sum());
        }
    }

    /** @param content changes with any key or matched value, and not with the order of the rows */
    record Survey(Size size, String content) {}

    private static String content(long rows, long sumOfHashes) {
        return rows + " rows, " + Long.toHexString(sumOfHashes);
    }

    String from() {
        return source.sql() + " AS " + Quote.identifier(key.alias()) + " WHERE " + key.sql() + " IS NOT NULL";
    }

    /** Each value seeds the next one's hash, so that two rows cannot swap values unnoticed. */
    String hash() {
        String hash = "0";
        for (Cell cell : cells()) {
            hash = "hashtextextended(coalesce(%s, '') COLLATE \"C\", %s)".formatted(cell.text(), hash);
        }
        return hash;
    }

    List<Cell> cells() {
        return Stream.concat(columns.stream(), Stream.of(key)).toList();
    }

    Survey survey(Session session) {
        return session.one(
                "SELECT %s, coalesce(sum(%s), 0) FROM %s".formatted(Size.sql(key, columns), hash(), from()),
                row -> new Survey(
                        Size.read(row),
                        content(
                                row.getLong(1),
                                row.getBigDecimal(3).toBigInteger().longValue())));
    }

    /** The hashes come in the same statement as the values, so they describe this index whoever writes meanwhile. */
    Indexed index(Session session, Normalization normalization, Workers workers) {
        int width = columns.size();
        Rows.Builder rows = Rows.builder(width);
        Texts keys = new Texts();
        LongStream.Builder hashes = LongStream.builder();
        new Copy(session)
                .out(
                        "SELECT %s, %s FROM %s ORDER BY %s, %d"
                                .formatted(Options.list(cells(), Cell::text), hash(), from(), key.key(), width + 2),
                        width + 2,
                        row -> {
                            rows.add(Arrays.copyOf(row, width));
                            keys.add(row[width]);
                            hashes.add(Long.parseLong(requireNonNull(row[width + 1])));
                        });
        return new Indexed(keys, hashes.build().toArray(), FuzzyIndex.of(rows.build(), normalization, workers));
    }
}
