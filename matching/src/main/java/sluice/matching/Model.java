package sluice.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Fellegi-Sunter weights, learnt without labels by expectation-maximisation. A pair's score is the log, in bits, of the
 * odds that it is a match: the prior odds, plus for each column how usual its {@link Level} is among matches and how
 * surprising its likeness is by chance. {@link Relatives} then puts a ceiling on the score.
 */
final class Model {
    /** The score that a match needs: above even odds, as a false match is the costlier mistake. */
    static final double MARGIN = 0.5;

    private static final int ROUNDS = 12;
    private static final int SAMPLE_PAIRS = 30_000;
    /** The prior shares of the levels weigh as much as this many matches. */
    private static final double PRIOR_MATCHES = 10;
    /** The similarities that a pair needs when no column agrees, and for a lone conflict to pass without counts. */
    private static final double LEAST_IF_ALL_CONFLICT = 0.6;

    private static final double LEAST_TO_PARDON = 0.7;
    private static final double CLOSE = 0.8;
    private static final int LEVELS = Level.ALL.length;

    private final Table table;
    private final double[] shares;
    private final int inputs;
    /** For each column and level, its bits. */
    private final double[] weights;

    /** Comparisons that explanations are done with; their buffers cost more to make than to use. */
    private final java.util.Queue<Comparison> spare = new java.util.concurrent.ConcurrentLinkedQueue<>();

    /** For each column, how many pairs differ slightly in it. Serial numbers do so all the time. */
    private final int[] rivals;

    private double[] counts;
    private double prior;
    /** A bit for each column that a lookup's two sources may simply word differently, so that it marks no relatives. */
    private long excused;

    private final Relatives relatives;

    /** @param inputs how many profiles are looked up in the table, or 0 if the table is matched with itself */
    Model(Table table, double[] shares, int inputs, Evidence evidence, Workers workers) {
        this.table = table;
        this.shares = shares;
        this.inputs = inputs;
        weights = new double[shares.length * LEVELS];
        counts = new double[weights.length];
        relatives = new Relatives(table, shares);
        rivals = new int[shares.length];
        for (int at = 0; at < evidence.levels.length; at += shares.length) {
            for (int column = 0; column < shares.length; column++) {
                rivals[column] += evidence.levels[at + column] == Level.RIVAL.code ? 1 : 0;
            }
        }
        maximise(inputs > 0 ? inputs / 2.0 : table.size() / 10.0);
        int stride = 1 + evidence.bits.length / SAMPLE_PAIRS;
        for (int round = 1; round <= ROUNDS; round++) {
            workers.check();
            for (int column = 0; inputs > 0 && column < shares.length; column++) {
                excused |= table.columns[column].categorical() || relatives.nearlyAlwaysConflicts(column)
                        ? 1L << column
                        : 0;
            }
            // The last round sees every pair, lest the sample miss the few duplicates of a large table.
            maximise(expect(evidence, round < ROUNDS ? stride : 1));
        }
    }

    /** Counts the levels among matches, from every {@code stride}th profile, and gives the number of matches. */
    private double expect(Evidence evidence, int stride) {
        Lists pairs = evidence.pairs;
        var chances = new float[pairs.items.length];
        relatives.startRound();
        for (int profile = 0; profile < pairs.count(); profile += stride) {
            survey(evidence, profile, stride, chances);
        }
        relatives.endRound();
        counts = new double[weights.length];
        double matches = 0;
        for (int profile = 0; profile < pairs.count(); profile += stride) {
            for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
                matches += chances[pair] > 1e-4 ? count(evidence, pair, chances[pair], stride) : 0;
            }
        }
        return matches;
    }

    private void survey(Evidence evidence, int profile, int stride, float[] chances) {
        int from = evidence.pairs.starts[profile];
        int to = evidence.pairs.starts[profile + 1];
        double all = 1;
        for (int pair = from; pair < to; pair++) {
            chances[pair] = (float) Rarity.exp2(Math.min(120, unlimited(evidence, pair)));
            all += chances[pair];
        }
        for (int pair = from; pair < to; pair++) {
            // In a lookup the candidates compete, as a row has one true match at most.
            chances[pair] = (float) (chances[pair] / (inputs > 0 ? all : 1 + chances[pair]));
            if (chances[pair] > 1e-4) {
                relatives.count(
                        conflicts(evidence.levels, pair * evidence.width, evidence.similarities[pair]),
                        chances[pair] * stride);
            }
        }
    }

    private double count(Evidence evidence, int pair, double chance, int stride) {
        int at = pair * evidence.width;
        double matches = stride * chance * Math.min(1, explained(evidence.levels, at, evidence.similarities[pair]));
        for (int column = 0; column < evidence.width; column++) {
            counts[column * LEVELS + evidence.levels[at + column]] += matches;
        }
        return matches;
    }

    private void maximise(double matches) {
        double size = Math.max(2, table.size());
        prior = Rarity.log2(
                inputs > 0
                        ? (matches + 1) / (Math.max(0, inputs - matches) + 1) / size
                        : Math.min(1, (matches + 1) / (size * size / 2)));
        for (int column = 0; column < shares.length; column++) {
            double compared = compared(column) + PRIOR_MATCHES;
            double collision = table.columns[column].collision();
            double conflicts = 0;
            for (int level = 0; level < Level.MISSING.code; level++) {
                double share = (counts[column * LEVELS + level] + PRIOR_MATCHES * Level.ALL[level].prior) / compared;
                conflicts += Level.ALL[level].conflicts() ? share : 0;
                double byChance = level == Level.DIFFERENT.code ? 1 - collision : 1;
                weights[column * LEVELS + level] = shares[column] * Math.min(0, Rarity.log2(share / byChance));
            }
            relatives.rate(column, conflicts * compared, (1 - conflicts) * compared);
        }
    }

    /** How many matches have the column on both sides. */
    private double compared(int column) {
        return Arrays.stream(counts, column * LEVELS, column * LEVELS + Level.MISSING.code)
                .sum();
    }

    boolean neverAgrees(int column) {
        return relatives.nearlyAlwaysConflicts(column)
                || compared(column)
                        > 20
                                * (1
                                        + Arrays.stream(counts, column * LEVELS, column * LEVELS + Level.RIVAL.code)
                                                .sum());
    }

    private double explained(byte[] levels, int at, float similarity) {
        long missing = 0;
        for (int column = 0; column < shares.length; column++) {
            missing |= levels[at + column] == Level.MISSING.code ? 1L << column : 0;
        }
        long conflicts = conflicts(levels, at, similarity);
        if (similarity < LEAST_IF_ALL_CONFLICT && Long.bitCount(conflicts | missing) == shares.length) {
            return 0;
        }
        boolean lone = Long.bitCount(conflicts) == 1 && shares.length > 2 && similarity >= LEAST_TO_PARDON;
        int column = Long.numberOfTrailingZeros(conflicts);
        return relatives.explained(conflicts, missing, lone && pardonable(column, levels[at + column]));
    }

    /** Phones change and digits get mistyped, but another name, date or serial number is more likely something else. */
    private boolean pardonable(int column, byte level) {
        if (level == Level.RIVAL.code) {
            return rivals[column] < Math.max(3, table.size() / 2);
        }
        return !table.columns[column].names() && !table.columns[column].dates();
    }

    private long conflicts(byte[] levels, int at, float similarity) {
        // Where little else agrees, a missing word may be the one that matters: Widget and Widget Pro.
        int first = inputs == 0 && (shares.length == 1 || (shares.length == 2 && similarity < 0.8))
                ? Level.SHORTER.code
                : Level.RIVAL.code;
        long conflicts = 0;
        for (int column = 0; column < shares.length; column++) {
            int level = levels[at + column];
            conflicts |= level >= first && level != Level.MISSING.code ? 1L << column : 0;
        }
        return conflicts & ~excused;
    }

    /** Whether a pair is so alike that a DBA would ask why it is no match. Relatives are not, unless two spellings of a name are all that parts them. */
    boolean close(Evidence evidence, int pair) {
        float similarity = evidence.similarities[pair];
        if (similarity < CLOSE) {
            return false;
        }
        int at = pair * evidence.width;
        long conflicts = conflicts(evidence.levels, at, similarity);
        int column = Long.numberOfTrailingZeros(conflicts);
        return (Long.bitCount(conflicts) == 1
                        && table.columns[column].names()
                        && evidence.levels[at + column] == Level.RIVAL.code)
                || explained(evidence.levels, at, similarity) >= 1;
    }

    /** The score by the weights alone. */
    double unlimited(Evidence evidence, int pair) {
        return unlimited(evidence.levels, pair * evidence.width, evidence.bits[pair]);
    }

    private double unlimited(byte[] levels, int at, float bits) {
        double score = prior + bits;
        for (int column = 0; column < shares.length; column++) {
            score += weights[column * LEVELS + levels[at + column]];
        }
        return score;
    }

    double score(Evidence evidence, int pair) {
        return score(evidence.levels, pair * evidence.width, evidence.bits[pair], evidence.similarities[pair]);
    }

    double score(Comparison comparison) {
        byte[] levels = new byte[shares.length];
        return score(levels, 0, Evidence.pack(comparison, levels, 0), comparison.similarity);
    }

    private double score(byte[] levels, int at, float bits, float similarity) {
        double score = unlimited(levels, at, bits);
        double explained = explained(levels, at, similarity);
        if (explained >= 1) {
            return score;
        }
        double ceiling = Rarity.log2((explained + 1e-9) / (1 - explained));
        // Relatives vote firmly against each other, or a sparse row that fits both would join them.
        return Math.min(score, ceiling < 0 ? Math.min(ceiling, -Linkage.SURE) : ceiling);
    }

    Explanation explain(Value[] a, Value[] b) {
        Comparison comparison = Objects.requireNonNullElseGet(spare.poll(), () -> new Comparison(table, shares))
                .of(a, b);
        List<Explanation.Column> columns = new ArrayList<>();
        for (int column = 0; column < shares.length; column++) {
            Level level = comparison.levels[column];
            columns.add(new Explanation.Column(
                    level == Level.MISSING,
                    comparison.similarities[column],
                    comparison.bits[column] + weights[column * LEVELS + level.code]));
        }
        var explanation = new Explanation(comparison.similarity, null, columns);
        spare.add(comparison);
        return explanation;
    }
}
