package sluice.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Turns linked profiles into clusters of rows, each with its pivot. */
final class Grouping {
    private final Table table;
    private final Judge judge;
    private final Linkage linkage;
    private final Lists pairs;
    private final float[] scores;
    /** For each profile, how strongly it matches the rest of its group. */
    private final double[] centrality;

    Grouping(Table table, Judge judge, Lists pairs, Decisions decisions, Workers workers) {
        this.table = table;
        this.judge = judge;
        this.pairs = pairs;
        scores = judge.scores();
        linkage = new Linkage(table, judge, decisions);
        linkage.link(pairs, scores, workers);
        centrality = new double[table.size()];
        eachMatch((a, b, score) -> {
            if (linkage.root(a) == linkage.root(b)) {
                // Each row counts its own copies too, so the usual spelling beats a stray one.
                centrality[a] += score
                        * (table.rowsOfProfile.size(a) + table.rowsOfProfile.size(b) - 1.0)
                        * table.rowsOfProfile.size(a);
                centrality[b] += score
                        * (table.rowsOfProfile.size(a) + table.rowsOfProfile.size(b) - 1.0)
                        * table.rowsOfProfile.size(b);
            }
        });
    }

    private interface Match {
        void accept(int a, int b, float score);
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

    List<Clusters.Cluster> clusters(boolean overlapping) {
        int[] roots = new int[table.encoding.profileOfRow.length];
        Arrays.setAll(roots, row -> linkage.root(linkage.node(row)));
        Lists groups = Lists.placesOf(roots, linkage.nodes());
        List<Clusters.Cluster> clusters = new ArrayList<>();
        for (int root = 0; root < groups.count(); root++) {
            if (groups.size(root) > 1 && (!linkage.alone(root) || judge.matchesItself(table.profiles[root]))) {
                int[] members = groups.get(root);
                clusters.add(new Clusters.Cluster(members, pivot(members)));
            }
        }
        if (overlapping) {
            widen(clusters);
        }
        clusters.sort((a, b) -> Arrays.compare(a.members(), b.members()));
        return clusters;
    }

    private int pivot(int[] members) {
        int[] profiles = table.encoding.profileOfRow;
        int pivot = members[0];
        for (int row : members) {
            pivot = centrality[profiles[row]] > centrality[profiles[pivot]] ? row : pivot;
        }
        return pivot;
    }

    /** Adds to each cluster the outside rows that match a member, unless a steward has kept them apart. */
    private void widen(List<Clusters.Cluster> clusters) {
        Map<Integer, Set<Integer>> guests = new HashMap<>();
        eachMatch((a, b, score) -> {
            if (linkage.root(a) != linkage.root(b)) {
                guests.computeIfAbsent(linkage.root(a), root -> new TreeSet<>()).add(b);
                guests.computeIfAbsent(linkage.root(b), root -> new TreeSet<>()).add(a);
            }
        });
        clusters.replaceAll(cluster -> {
            List<Integer> nodes = new ArrayList<>(List.of(linkage.root(linkage.node(cluster.pivot()))));
            IntStream.Builder members = IntStream.builder();
            Arrays.stream(cluster.members()).forEach(members);
            for (int guest : guests.getOrDefault(nodes.get(0), Set.of())) {
                for (int row : table.rowsOfProfile.get(guest)) {
                    int node = linkage.root(linkage.node(row));
                    if (nodes.stream().allMatch(other -> linkage.allowed(node, other))) {
                        members.add(row);
                        if (!nodes.contains(node)) {
                            nodes.add(node);
                        }
                    }
                }
            }
            return new Clusters.Cluster(members.build().distinct().sorted().toArray(), cluster.pivot());
        });
    }
}
