package sluice.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Joins matching profiles into groups, best pair first. Two groups join only if their members, taken across, vote for it
 * on the whole, so one row that resembles two things does not chain them.
 *
 * <p>A node is a profile, or a row that a steward has named: such a row may have to part from its equals.
 */
final class Linkage {
    /** No pair's vote counts for more than this, either way. */
    static final double SURE = 8;

    private static final int VOTERS = 3;

    private final Table table;
    private final Judge.Scorer scorer;
    private final int[] namedRows;
    private final int[] parent;
    private final int[] sizes;
    /** The members of a group form a ring. */
    private final int[] next;
    /** For a group's root, the nodes that must stay out of it. */
    private final Map<Integer, List<Integer>> barred = new HashMap<>();

    private final Set<Long> refused = new HashSet<>();

    Linkage(Table table, Judge judge, Decisions decisions) {
        this.table = table;
        scorer = judge.scorer();
        namedRows = Stream.concat(decisions.same().stream(), decisions.different().stream())
                .flatMapToInt(pair -> IntStream.of(pair.row(), pair.other()))
                .distinct()
                .sorted()
                .toArray();
        parent = IntStream.range(0, table.size() + namedRows.length).toArray();
        next = parent.clone();
        sizes = new int[parent.length];
        Arrays.fill(sizes, 1);
        for (Decisions.Pair pair : decisions.different()) {
            barred.computeIfAbsent(node(pair.row()), root -> new ArrayList<>()).add(node(pair.other()));
            barred.computeIfAbsent(node(pair.other()), root -> new ArrayList<>())
                    .add(node(pair.row()));
        }
        decisions.same().stream()
                .sorted(Comparator.comparingInt(Decisions.Pair::row).thenComparingInt(Decisions.Pair::other))
                .forEach(pair -> joinIfAllowed(node(pair.row()), node(pair.other())));
        for (int row : namedRows) {
            if (judge.matchesItself(table.row(row))) {
                joinIfAllowed(node(row), table.encoding.profileOfRow[row]);
            }
        }
    }

    void link(Lists pairs, float[] scores, Workers workers) {
        int[] left = new int[scores.length];
        long[] order = new long[scores.length];
        int count = 0;
        for (int profile = 0; profile < pairs.count(); profile++) {
            for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
                left[pair] = profile;
                if (scores[pair] > 0) {
                    order[count++] = (long) -Float.floatToIntBits(scores[pair]) << 32 | pair;
                }
            }
        }
        Arrays.sort(order, 0, count);
        for (int i = 0; i < count; i++) {
            if (i % 1024 == 0) {
                workers.check();
            }
            int pair = (int) order[i];
            int a = left[pair];
            int b = pairs.items[pair];
            if (root(a) != root(b) && votesFor(a, b, scores[pair])) {
                joinIfAllowed(a, b);
            }
        }
    }

    private boolean votesFor(int a, int b, double score) {
        int rootA = root(a);
        int rootB = root(b);
        long ballot = Token.mix(Token.mix(0, (long) rootA << 32 | sizes[rootA]), 0)
                + Token.mix(Token.mix(0, (long) rootB << 32 | sizes[rootB]), 0);
        if (refused.contains(ballot)) {
            return false;
        }
        int[] votersA = voters(a);
        int[] votersB = voters(b);
        int left = votersA.length * votersB.length - 1;
        double votes = Math.min(SURE, score);
        for (; left > 0 && Math.abs(votes) <= left * SURE; left--) {
            double vote =
                    scorer.score(profile(votersA[left / votersB.length]), profile(votersB[left % votersB.length]));
            votes += Math.max(-SURE, Math.min(SURE, vote));
        }
        if (votes <= 0) {
            refused.add(ballot);
        }
        return votes > 0;
    }

    /** The node and a few more of its group, spread around the ring. */
    private int[] voters(int node) {
        int size = sizes[root(node)];
        int[] voters = new int[Math.min(VOTERS, size)];
        int at = node;
        for (int i = 0; i < voters.length; i++) {
            voters[i] = at;
            for (int step = Math.min(32, size / voters.length); step > 0; step--) {
                at = next[at];
            }
        }
        return voters;
    }

    boolean allowed(int a, int b) {
        int other = root(b);
        return barred.isEmpty()
                || barred.getOrDefault(root(a), List.of()).stream().noneMatch(node -> root(node) == other);
    }

    private void joinIfAllowed(int a, int b) {
        if (root(a) == root(b) || !allowed(a, b)) {
            return;
        }
        int large = sizes[root(a)] >= sizes[root(b)] ? root(a) : root(b);
        int small = root(a) + root(b) - large;
        parent[small] = large;
        sizes[large] += sizes[small];
        int after = next[large];
        next[large] = next[small];
        next[small] = after;
        List<Integer> bars = barred.remove(small);
        if (bars != null) {
            barred.computeIfAbsent(large, root -> new ArrayList<>()).addAll(bars);
        }
    }

    int root(int node) {
        int root = node;
        while (parent[root] != root) {
            root = parent[root];
        }
        return root;
    }

    int nodes() {
        return parent.length;
    }

    boolean alone(int node) {
        return sizes[root(node)] == 1;
    }

    int node(int row) {
        int named = Arrays.binarySearch(namedRows, row);
        return named < 0 ? table.encoding.profileOfRow[row] : table.size() + named;
    }

    private Value[] profile(int node) {
        return node < table.size() ? table.profiles[node] : table.row(namedRows[node - table.size()]);
    }
}
