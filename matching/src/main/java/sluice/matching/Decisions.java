package sluice.matching;

import java.util.List;
import java.util.stream.Stream;

/**
 * What stewards have settled. In a lookup a pair is (input row, reference row). Where the two lists conflict, directly
 * or through a chain, {@code different} wins.
 */
public record Decisions(List<Pair> same, List<Pair> different) {
    public static final Decisions NONE = new Decisions(List.of(), List.of());

    public record Pair(int row, int other) {}

    void requireRows(int rows, int others) {
        if (Stream.concat(same.stream(), different.stream())
                .anyMatch(pair -> pair.row() < 0 || pair.row() >= rows || pair.other() < 0 || pair.other() >= others)) {
            throw new IllegalArgumentException("a decision names a row that is not there");
        }
    }
}
