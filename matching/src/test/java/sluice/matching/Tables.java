package sluice.matching;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tables written as lines of values parted by bars. */
final class Tables {
    static final Workers TWO = Workers.of(2);

    private Tables() {}

    static Rows rows(String... lines) {
        Rows.Builder rows = Rows.builder(lines[0].split("\\|", -1).length);
        Stream.of(lines).forEach(line -> rows.add(line.split("\\|", -1)));
        return rows.build();
    }

    /** As in {@code [0, 1][2, 5]}. */
    static String groups(DeDupe deDupe, String... lines) {
        Clusters clusters = deDupe.run(rows(lines), TWO);
        return IntStream.range(0, clusters.count())
                .mapToObj(cluster -> Arrays.toString(clusters.members(cluster)))
                .collect(joining());
    }
}
