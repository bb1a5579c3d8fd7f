package sluice.engine.fuzzy;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Catalog;
import sluice.engine.db.Copy;
import sluice.engine.db.Session;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.engine.rejects.Company;
import sluice.matching.Rows;
import sluice.sql.Cell;

/**
 * The rows that a rule matches, in the order of their keys, so that the lowest row has the lowest key.
 *
 * @param addresses each row's identity, as COPY takes it
 * @param others further columns, or the matched ones again if none were asked for
 * @param marked the rows that met the query's mark
 * @param published in a replay, the rows that are only there for company
 * @param badKeys how many rows have no key, or an earlier row's
 */
@SuppressWarnings("ArrayRecordComponent") // A million boxed numbers would triple the memory.
record Input(
        Texts addresses,
        Texts keys,
        long[] fingerprints,
        Rows values,
        Rows others,
        BitSet marked,
        BitSet published,
        int badKeys) {
    /** @param joins what the mark needs beside the rows */
    record Query(Options options, Scope rows, List<Cell> others, String joins, String mark) {
        Size size() {
            return options.session()
                    .one(
                            rows.prefix() + "SELECT " + Size.sql(options.key(), cells()) + " FROM " + rows.from(),
                            Size::read);
        }

        /** Ordering by content costs as much as all the rest, so it waits until keys are seen to tie. */
        Input read() {
            return options.session()
                    .with(
                            "enable_nestloop",
                            "off",
                            () -> read(false).or(() -> read(true)).orElseThrow());
        }

        private List<Cell> cells() {
            return Stream.concat(options.columns().stream(), others.stream()).toList();
        }

        private Optional<Input> read(boolean breakTies) {
            Cell key = options.key();
            String query = "%sSELECT %s, %s, (%s) IS TRUE, %s, %s FROM %s%s ORDER BY %s%s"
                    .formatted(
                            rows.prefix(),
                            Options.list(cells(), Cell::text),
                            key.text(),
                            mark,
                            isPublished(options.session(), rows).orElse("false"),
                            rows.rowId(),
                            rows.from(),
                            joins,
                            key.key(),
                            breakTies || !key.column().exact()
                                    ? ", ROW(" + rows.stage().cells() + ")::text COLLATE \"C\""
                                    : "");
            Reader reader = new Reader(options.columns().size(), others.size());
            new Copy(options.session())
                    .out(query, cells().size() + (rows.stage().rowId().partitioned() ? 5 : 4), row -> {
                        if (breakTies || reader.badKeys == 0) {
                            reader.add(row);
                        }
                    });
            return breakTies || reader.badKeys == 0 ? Optional.of(reader.finish()) : Optional.empty();
        }
    }

    /** In a replay, the condition that a row has been published already. */
    static Optional<String> isPublished(Session session, Scope scope) {
        Stage stage = scope.stage();
        boolean replay = stage.origin().isCopy()
                && stage.table().find("dq_reject_id").isEmpty()
                && new Catalog(session)
                        .require(stage.source())
                        .table()
                        .find("dq_reject_id")
                        .isPresent();
        return replay
                ? Optional.of("(%1$s) IN (SELECT %1$s FROM %2$s WHERE %3$s)"
                        .formatted(scope.rowId(), stage.from(), Company.PUBLISHED))
                : Optional.empty();
    }

    int size() {
        return keys.size();
    }

    String address(int row) {
        return requireNonNull(addresses.get(row));
    }

    private static final class Reader {
        private final int matched;
        private final int all;
        private final Rows.Builder values;
        private final Rows.Builder others;
        private final Texts addresses = new Texts();
        private final Texts keys = new Texts();
        private final LongStream.Builder fingerprints = LongStream.builder();
        private final BitSet marked = new BitSet();
        private final BitSet published = new BitSet();
        private @Nullable String lastKey;
        private int badKeys;

        Reader(int matched, int further) {
            this.matched = matched;
            this.all = matched + further;
            this.values = Rows.builder(matched);
            this.others = Rows.builder(Math.max(1, further));
        }

        void add(@Nullable String[] row) {
            @Nullable String[] own = Arrays.copyOf(row, matched);
            values.add(own);
            fingerprints.add(Fingerprint.of(own));
            if (all > matched) {
                others.add(Arrays.copyOfRange(row, matched, all));
            }
            String key = row[all];
            badKeys += key == null || key.equals(lastKey) ? 1 : 0;
            lastKey = key;
            marked.set(keys.size(), "t".equals(row[all + 1]));
            published.set(keys.size(), "t".equals(row[all + 2]));
            keys.add(key);
            addresses.add(row.length == all + 4 ? row[all + 3] : row[all + 3] + "\t" + row[all + 4]);
        }

        Input finish() {
            Rows built = values.build();
            return new Input(
                    addresses,
                    keys,
                    fingerprints.build().toArray(),
                    built,
                    all > matched ? others.build() : built,
                    marked,
                    published,
                    badKeys);
        }
    }
}
