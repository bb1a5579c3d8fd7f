package sluice.matching;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Proposes the pairs of a table's profiles that are worth comparing. Each profile costs a bounded amount of work. */
final class Candidates {
    /** A profile with no more tokens than this may have no rare one that is spelt right. */
    static final int FEW_TOKENS = 4;

    private static final int NEAREST = 6;
    private static final int BUDGET = 150;
    /** A small table can afford to look further: this much is shared among its profiles. */
    private static final int SPARE_BUDGET = 2_000_000;

    private Candidates() {}

    /** For each profile, the later profiles to compare it with. */
    static Lists of(Table table, List<int[]> orders, int window, Workers workers) {
        int size = table.size();
        var index = new TokenIndex(table);
        int spare = SPARE_BUDGET / Math.max(1, size);
        int[][] nearest = new int[size][];
        workers.each(size, () -> {
            TokenIndex.Searcher searcher = index.new Searcher();
            return profile -> {
                boolean few = TokenIndex.tokenCount(table.profiles[profile]) <= FEW_TOKENS;
                nearest[profile] = searcher.search(
                        table.profiles[profile],
                        1 + NEAREST + Math.min(30, spare / 50),
                        BUDGET + spare,
                        token -> few && !token.numeric && table.columns.length <= 2);
            };
        });
        // Listed under the later profile and then inverted, so that each list comes out sorted.
        var earlier = new Ints();
        var later = new Ints();
        for (int profile = 0; profile < size; profile++) {
            for (int other : nearest[profile]) {
                add(profile, other, earlier, later);
            }
        }
        for (int[] order : orders) {
            workers.check();
            for (int i = 0; i < size; i++) {
                for (int j = i + 1; j <= i + window && j < size; j++) {
                    add(order[i], order[j], earlier, later);
                }
            }
        }
        return distinct(Lists.placesOf(earlier.toArray(), size), later);
    }

    private static void add(int a, int b, Ints earlier, Ints later) {
        if (a != b) {
            earlier.add(Math.min(a, b));
            later.add(Math.max(a, b));
        }
    }

    private static Lists distinct(Lists places, Ints later) {
        var pairs = new Lists.Builder();
        int[] seenBy = new int[places.count()];
        for (int profile = 0; profile < places.count(); profile++) {
            for (int i = places.starts[profile]; i < places.starts[profile + 1]; i++) {
                int other = later.get(places.items[i]);
                if (seenBy[other] != profile + 1) {
                    seenBy[other] = profile + 1;
                    pairs.add(other);
                }
            }
            pairs.endList();
        }
        return pairs.build();
    }

    /**
     * The profiles sorted by each rotation of the columns. Two that differ in one column are neighbours when that column
     * comes last, however common each of their other values is.
     */
    static List<int[]> rotations(Table table) {
        List<int[]> orders = new ArrayList<>();
        int[] order = IntStream.range(0, table.size()).toArray();
        for (int column = table.columns.length - 1; column >= 0; column--) {
            order = Lists.sorted(order, table.encoding.codes[column], table.encoding.spellings[column].count());
            orders.add(order);
        }
        return orders;
    }
}
