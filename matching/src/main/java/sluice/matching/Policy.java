package sluice.matching;

import java.util.List;

/** A DBA's own definition of a match: a pair matches if any rule holds. With no rules, the matcher learns its own. */
public record Policy(List<Rule> rules) {
    public static final Policy LEARNT = new Policy(List.of());

    /** Holds when each term does and the weighted mean of their similarities reaches {@code minScore} (0 to 1). */
    public record Rule(String name, List<Term> terms, double minScore) {
        public Rule {
            requireFraction(minScore, "the minimum score of rule " + name);
            if (terms.isEmpty()) {
                throw new IllegalArgumentException("rule " + name + " needs at least one column");
            }
        }
    }

    /**
     * One column's part in a rule. A missing value has similarity 0.
     *
     * @param weight relative to the rule's other terms; a prerequisite's is ignored
     * @param minSimilarity below this the rule fails, whatever the other columns say
     */
    public record Term(int column, double weight, double minSimilarity, boolean prerequisite, Comparison comparison) {
        public Term {
            requireFraction(minSimilarity, "a column's minimum similarity");
            if (!(weight >= 0) || Double.isInfinite(weight)) {
                throw new IllegalArgumentException("a column's weight must be 0 or more");
            }
        }

        public static Term similar(int column, double weight) {
            return new Term(column, weight, 0, false, new Similar(Numerals.NEITHER));
        }

        /** The column must have similarity 1, and adds nothing to the score. */
        public static Term prerequisite(int column) {
            return new Term(column, 0, 1, true, new Exact());
        }
    }

    /** How two values get their similarity. */
    public sealed interface Comparison {}

    /** From 0 to 1 by spelling, but 0 if the significant numerals differ. */
    public record Similar(Numerals significant) implements Comparison {}

    /** 1 if equal once normalised, else 0. */
    public record Exact() implements Comparison {}

    /** 1 if two numbers differ by at most {@code amount}, or by at most {@code percent} of the larger; else 0. */
    public record NumberWithin(double amount, double percent) implements Comparison {}

    /** 1 if two values that begin with an ISO date (2024-01-31) are at most this many days apart, else 0. */
    public record DateWithin(int days) implements Comparison {}

    public enum Numerals {
        NEITHER,
        LEADING,
        TRAILING,
        BOTH
    }

    static void requireFraction(double value, String what) {
        if (!(value >= 0 && value <= 1)) {
            throw new IllegalArgumentException(what + " must be from 0 to 1");
        }
    }
}
