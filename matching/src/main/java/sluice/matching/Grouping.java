package sluice.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Turns matching profiles into clusters of rows, each with its pivot. */
final class Grouping {
    private final Table table;
    private final Judge judge;
    private final Linkage linkage;
    private final Lists pairs;
    private final float[] scores;

    private interface Match {
        void accept(int a, int b, float score);
    }

    Grouping(Table table, Judge judge, Lists pairs, Decisions decisions) {
        this.table = table;
        this.judge = judge;
        this.pairs = pairs;
        scores = judge.scores();
        linkage = new Linkage(table, judge, decisions);
    }

    List<Clusters.Cluster> clusters(boolean overlapping, Workers workers) {
        if (!overlapping) {
            linkage.link(pairs, scores, workers);
        }
        int[] roots = new int[table.encoding.profileOfRow.length];
        Arrays.setAll(roots, row -> linkage.root(linkage.node(row)));
        Lists groups = Lists.placesOf(roots, linkage.nodes());
        double[] centrality = centrality();
        List<Clusters.Cluster> clusters = new ArrayList<>();
        boolean[] covered = new boolean[groups.count()];
        if (overlapping) {
            addStars(groups, centrality, covered, clusters);
        }
        for (int root = 0; root < groups.count(); root++) {
            if (!covered[root]
                    && groups.size(root) > 1
                    && (!linkage.alone(root) || judge.matchesItself(table.profiles[root]))) {
                int[] members = groups.get(root);
                clusters.add(new Clusters.Cluster(members, pivot(members, centrality)));
            }
        }
        clusters.sort((a, b) -> Arrays.compare(a.members(), b.members()));
        return clusters;
    }

    /** For each profile, how strongly it matches the rest of its group. */
    private double[] centrality() {
        double[] centrality = new double[table.size()];
        eachMatch((a, b, score) -> {
            if (linkage.root(a) == linkage.root(b)) {
                // Weighted by the profile's own rows, so that the usual spelling beats a stray one.
                centrality[a] += (double) score * table.rowsOfProfile.size(a);
                centrality[b] += (double) score * table.rowsOfProfile.size(b);
            }
        });
        return centrality;
    }

    private void eachMatch(Match action) {
        for (int profile = 0; profile < pairs.count(); profile++) {
            for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
                if (scores[pair] > 0) {
                    action.accept(profile, pairs.items[pair], scores[pair]);
                }
            }
        }
    }

    private int pivot(int[] members, double[] centrality) {
        int[] profiles = table.encoding.profileOfRow;
        int pivot = members[0];
        for (int row : members) {
            pivot = centrality[profiles[row]] > centrality[profiles[pivot]] ? row : pivot;
        }
        return pivot;
    }

    /** Each group that no star covers yet, the one with most matches first, becomes a star with those that it matches. */
    private void addStars(Lists groups, double[] centrality, boolean[] covered, List<Clusters.Cluster> clusters) {
        Map<Integer, Set<Integer>> matches = new TreeMap<>();
        eachMatch((a, b, score) -> {
            int one = linkage.root(a);
            int other = linkage.root(b);
            if (one != other && groups.size(one) > 0 && groups.size(other) > 0) {
                matches.computeIfAbsent(one, root -> new TreeSet<>()).add(other);
                matches.computeIfAbsent(other, root -> new TreeSet<>()).add(one);
            }
        });
        matches.entrySet().stream()
                .sorted(Comparator.comparingInt(centre -> -centre.getValue().size()))
                .forEachOrdered(centre -> {
                    List<Integer> star = new ArrayList<>(List.of(centre.getKey()));
                    for (int root : centre.getValue()) {
                        if (!covered[centre.getKey()]
                                && star.stream().allMatch(member -> linkage.allowed(root, member))) {
                            star.add(root);
                        }
                    }
                    if (star.size() > 1) {
                        star.forEach(root -> covered[root] = true);
                        int[] members = star.stream()
                                .flatMapToInt(root -> Arrays.stream(groups.get(root)))
                                .sorted()
                                .toArray();
                        clusters.add(new Clusters.Cluster(members, pivot(groups.get(centre.getKey()), centrality)));
                    }
                });
    }
}
