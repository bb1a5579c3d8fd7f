package sluice.matching;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** What {@link Lookup} found for each input row. Ranks count from 0, best first. */
public final class Matches {
    private final Found[] found;
    private final BiFunction<Integer, Integer, Explanation> explainer;
    private final List<Advice> advice;

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to box.
    record Found(int[] references, float[] similarities, float[] confidences) {
        static final Found NOTHING = new Found(new int[0], new float[0], new float[0]);
    }

    Matches(Found[] found, BiFunction<Integer, Integer, Explanation> explainer, List<Advice> advice) {
        this.found = found;
        this.explainer = explainer;
        this.advice = advice;
    }

    /** How many matches the input row has. */
    public int count(int row) {
        return found[row].references().length;
    }

    public int reference(int row, int rank) {
        return found[row].references()[rank];
    }

    public float similarity(int row, int rank) {
        return found[row].similarities()[rank];
    }

    /** From 0 to 1: how likely this is the row's match, rather than another candidate or none. */
    public float confidence(int row, int rank) {
        return found[row].confidences()[rank];
    }

    /** Worked out on demand, and safe to call from several threads. */
    public Explanation explain(int row, int rank) {
        return explainer.apply(row, reference(row, rank));
    }

    public int matched() {
        return found.length - unmatched();
    }

    public int unmatched() {
        return (int)
                Arrays.stream(found).filter(one -> one.references().length == 0).count();
    }

    public List<Advice> advice() {
        return advice;
    }
}
