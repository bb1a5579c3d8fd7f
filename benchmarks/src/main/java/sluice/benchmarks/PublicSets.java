package sluice.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sluice.matching.Clusters;
import sluice.matching.DeDupe;
import sluice.matching.Decisions;
import sluice.matching.FuzzyIndex;
import sluice.matching.Lookup;
import sluice.matching.Matches;
import sluice.matching.Normalization;
import sluice.matching.Policy;
import sluice.matching.Rows;
import sluice.matching.Workers;

/** Scores the matcher's defaults on the labelled sets of a folder. Every column but the first, the id, is matched. */
record PublicSets(Path folder) {
    static final List<String> DE_DUPE = List.of("historical_50k", "febrl3", "fodors_zagat", "cora");
    static final List<String> LOOKUP = List.of("febrl4", "dblp_acm", "fodors_zagat");

    private static final Pattern FIELD = Pattern.compile("(?:\"((?:[^\"]++|\"\")*+)\"|([^,\\r\\n]*+))(,|\\r?\\n)");

    /** Counts of pairs. */
    record Score(long right, long found, long wanted) {
        double f1() {
            return 2.0 * right / (found + wanted);
        }

        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT,
                    "F1 %.4f  precision %.4f  recall %.4f",
                    f1(),
                    (double) right / found,
                    (double) right / wanted);
        }
    }

    People.Labelled labelled(String set) {
        List<String[]> records = read(set + "/records.csv");
        Map<String, Integer> numbers = new HashMap<>();
        Map<String, Integer> entities = new HashMap<>();
        read(set + "/truth.csv")
                .forEach(row -> entities.put(row[0], numbers.computeIfAbsent(row[1], name -> numbers.size())));
        return new People.Labelled(
                withoutIds(records),
                records.stream()
                        .mapToInt(row -> requireNonNull(entities.get(row[0])))
                        .toArray());
    }

    static Score deDupe(People.Labelled table) {
        Clusters clusters = DeDupe.DEFAULT.run(rows(table.rows()), Workers.allCores());
        long right = 0;
        long found = 0;
        for (int cluster = 0; cluster < clusters.count(); cluster++) {
            int[] members = clusters.members(cluster);
            found += members.length * (members.length - 1L) / 2;
            right += equalPairs(
                    Arrays.stream(members).map(row -> table.entities()[row]).toArray());
        }
        return new Score(right, found, equalPairs(table.entities()));
    }

    private static long equalPairs(int[] entities) {
        int[] sorted = Arrays.stream(entities).sorted().toArray();
        long pairs = 0;
        int run = 0;
        for (int i = 1; i < sorted.length; i++) {
            run = sorted[i] == sorted[i - 1] ? run + 1 : 0;
            pairs += run;
        }
        return pairs;
    }

    /** How many rows a de-dupe would reject. Rows that are equal in every column are duplicates by any measure, so go in once. */
    static int flagged(List<String[]> table) {
        Set<List<String>> seen = new HashSet<>();
        var statistics = DeDupe.DEFAULT
                .run(rows(table.stream().filter(row -> seen.add(List.of(row))).toList()), Workers.allCores())
                .statistics();
        return statistics.matched() - statistics.clusters();
    }

    static List<String[]> onePerEntity(People.Labelled table) {
        Set<Integer> seen = new HashSet<>();
        return IntStream.range(0, table.rows().size())
                .filter(row -> seen.add(table.entities()[row]))
                .mapToObj(table.rows()::get)
                .toList();
    }

    Score lookup(String set) {
        return lookup(set, Lookup.DEFAULT, read(set + "/matches.csv"), 1);
    }

    List<String> autofjSets() {
        return Stream.of(requireNonNull(folder.resolve("autofj").toFile().list()))
                .sorted()
                .toList();
    }

    /** The share of the labelled inputs whose best candidate is right. */
    double topOne(String set) {
        Score score = lookup(
                "autofj/" + set,
                new Lookup(Policy.LEARNT, 1, 0.0, false, Decisions.NONE),
                read("autofj/" + set + "/gt.csv"),
                2);
        return (double) score.right() / score.wanted();
    }

    private Score lookup(String set, Lookup lookup, List<String[]> truth, int inputId) {
        List<String[]> reference = read(set + "/left.csv");
        List<String[]> input = read(set + "/right.csv");
        Set<List<String>> wanted =
                truth.stream().map(row -> List.of(row[0], row[inputId])).collect(Collectors.toSet());
        Matches matches = lookup.run(
                FuzzyIndex.of(rows(withoutIds(reference)), Normalization.DEFAULT, Workers.allCores()),
                rows(withoutIds(input)),
                Workers.allCores());
        long right = IntStream.range(0, input.size())
                .filter(row -> matches.count(row) > 0
                        && wanted.contains(List.of(reference.get(matches.reference(row, 0))[0], input.get(row)[0])))
                .count();
        return new Score(right, matches.matched(), wanted.size());
    }

    static Rows rows(List<String[]> table) {
        Rows.Builder rows = Rows.builder(table.get(0).length);
        table.forEach(rows::add);
        return rows.build();
    }

    static List<String[]> select(List<String[]> table, int... columns) {
        return table.stream()
                .map(row ->
                        Arrays.stream(columns).mapToObj(column -> row[column]).toArray(String[]::new))
                .toList();
    }

    private static List<String[]> withoutIds(List<String[]> table) {
        return table.stream().map(row -> Arrays.copyOfRange(row, 1, row.length)).toList();
    }

    private List<String[]> read(String file) {
        List<String[]> rows = new ArrayList<>();
        List<String> row = new ArrayList<>();
        try {
            Matcher field = FIELD.matcher(Files.readString(folder.resolve(file)).stripTrailing() + "\n");
            while (field.find()) {
                row.add(field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\""));
                if (!field.group(3).equals(",")) {
                    rows.add(row.toArray(String[]::new));
                    row.clear();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows.subList(1, rows.size());
    }
}
