package sluice.benchmarks;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sluice.matching.Decisions;
import sluice.matching.FuzzyIndex;
import sluice.matching.Lookup;
import sluice.matching.Matches;
import sluice.matching.Normalization;
import sluice.matching.Policy;
import sluice.matching.Rows;
import sluice.matching.Workers;

/** Scores and times the matcher in this process. Parts: public, clean, people, clean-million, scale and names; by default the first three. The variable SEED picks other people. */
public final class Matching {
    private static final PublicSets SETS = new PublicSets(Path.of("../shared/data"));
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("SEED", "1"));
    /** Choices among {@link People#COLUMNS}. */
    private static final int[][] COLUMNS = {
        {0, 1, 2}, {0, 1, 3}, {0, 1, 2, 3, 4}, {0, 1, 3, 4, 5, 6}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
    };

    private Matching() {}

    public static void main(String[] args) throws IOException {
        for (String part : args.length == 0 ? List.of("public", "clean", "people") : List.of(args)) {
            switch (part) {
                case "public" -> publicSets();
                case "clean" -> clean(10, 100, 1000, 20_000);
                case "clean-million" -> clean(1_000_000);
                case "people" -> people();
                case "scale" -> scale();
                case "names" -> names();
                default -> throw new IllegalArgumentException("no part is called " + part);
            }
        }
    }

    private static void publicSets() {
        for (String set : PublicSets.DE_DUPE) {
            People.Labelled table = SETS.labelled(set);
            report("de-dupe " + set, () -> PublicSets.deDupe(table));
            report("  with one row per cluster", () -> flagged(PublicSets.onePerEntity(table)));
        }
        PublicSets.LOOKUP.forEach(set -> report("lookup " + set, () -> SETS.lookup(set)));
        SETS.autofjSets().forEach(set -> report("  autofj " + set, () -> SETS.topOne(set)));
        report(
                "autofj, mean top-1 accuracy",
                () -> SETS.autofjSets().stream()
                        .mapToDouble(SETS::topOne)
                        .average()
                        .orElseThrow());
    }

    private static void clean(int... sizes) {
        for (int size : sizes) {
            Map<String, List<String[]>> tables = new LinkedHashMap<>();
            tables.put("people", new People(SEED).table(size, 0, 0).rows());
            tables.put("households", new People(SEED).households(size));
            tables.forEach((name, table) -> report(
                    size + " " + name + ", flagged",
                    () -> Stream.of(COLUMNS)
                                    .map(columns -> PublicSets.flagged(PublicSets.select(table, columns)))
                                    .toList()
                            + " as names " + PublicSets.flagged(joinNames(table, 0)) + ", with street "
                            + PublicSets.flagged(joinNames(table, 3))));
            List<String[]> products = new People(SEED).products(size);
            report(
                    size + " products, flagged",
                    () -> Stream.of(new int[][] {{0}, {1}, {0, 1}, {1, 2, 3}, {0, 2, 3, 4}, {0, 1, 2, 3, 4}})
                            .map(columns -> PublicSets.flagged(PublicSets.select(products, columns)))
                            .toList());
        }
    }

    private static List<String[]> joinNames(List<String[]> people, int extra) {
        return people.stream()
                .map(row -> extra == 0
                        ? new String[] {row[0] + " " + row[1]}
                        : new String[] {row[0] + " " + row[1], row[extra]})
                .toList();
    }

    private static void people() {
        for (int size : new int[] {20, 300, 10_000}) {
            for (double[] mix :
                    new double[][] {{0, 0.02, 0.2}, {0, 0.2, 0.3}, {0, 0.9, 0.2}, {0.02, 0.1, 0.2}, {0.2, 0.1, 0.2}}) {
                People.Labelled table = new People(SEED).mixed(size, mix[0], mix[1], mix[2]);
                report(
                        size + ": relatives, copies, errors " + Arrays.toString(mix),
                        () -> Stream.of(COLUMNS)
                                .map(columns -> PublicSets.deDupe(new People.Labelled(
                                        PublicSets.select(table.rows(), columns), table.entities())))
                                .map(score -> String.format(
                                        Locale.ROOT,
                                        "%d+%d/%d",
                                        score.right(),
                                        score.found() - score.right(),
                                        score.wanted()))
                                .toList());
            }
        }
    }

    private static void scale() {
        for (int size : new int[] {100_000, 100_000, 1_000_000}) {
            People.Labelled table = new People(SEED).table(size, 0.1, 0.2);
            var narrow = new People.Labelled(PublicSets.select(table.rows(), 0, 1, 2, 3, 4, 5), table.entities());
            report(size + " people", () -> PublicSets.deDupe(narrow));
        }
    }

    private static void names() throws IOException {
        var people = new People(SEED);
        List<String> names = Stream.generate(people::person)
                .map(row -> row[0] + " " + row[1])
                .distinct()
                .limit(1_000_000)
                .toList();
        Rows input = Rows.of(IntStream.range(0, 100_000)
                .mapToObj(i -> people.misspell(names.get(i * 10)))
                .toList());
        var index = new FuzzyIndex[1];
        report("index 1,000,000 names", () -> {
            index[0] = FuzzyIndex.of(Rows.of(names), Normalization.DEFAULT, Workers.allCores());
            return "";
        });
        report("look up 100,000, top-1 accuracy", () -> {
            Matches matches =
                    new Lookup(Policy.LEARNT, 1, 0.0, false, Decisions.NONE).run(index[0], input, Workers.allCores());
            return IntStream.range(0, input.size())
                            .filter(row -> matches.count(row) > 0 && matches.reference(row, 0) == row * 10)
                            .count()
                    / (double) input.size();
        });
        var bytes = new ByteArrayOutputStream();
        index[0].write(bytes);
        long started = System.nanoTime();
        FuzzyIndex.read(new ByteArrayInputStream(bytes.toByteArray()), Workers.allCores());
        System.out.printf(
                Locale.ROOT,
                "read the stored index, %d MB, in %.2f s%n",
                bytes.size() >> 20,
                (System.nanoTime() - started) / 1e9);
    }

    private static String flagged(List<String[]> table) {
        return PublicSets.flagged(table) + " of " + table.size() + " flagged";
    }

    private static void report(String what, Supplier<Object> measure) {
        var result = new Object[1];
        double seconds = Timing.seconds(() -> result[0] = measure.get());
        System.out.printf(Locale.ROOT, "%-46s %6.2f s  %s%n", what, seconds, result[0]);
    }
}
