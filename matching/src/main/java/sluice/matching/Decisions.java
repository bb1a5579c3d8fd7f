package sluice.matching;

import java.util.List;

/**
 * What stewards have settled. In a lookup a pair is (input row, reference row). Where the two lists conflict, directly
 * or through a chain, {@code different} wins.
 */
public record Decisions(List<Pair> same, List<Pair> different) {
    public static final Decisions NONE = new Decisions(List.of(), List.of());

    public record Pair(int row, int other) {}
}
