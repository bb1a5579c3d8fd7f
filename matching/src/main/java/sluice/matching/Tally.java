package sluice.matching;

import java.util.Arrays;

/** Adds up scores over posting lists, and picks the best. One thread may use an instance. */
final class Tally {
    private final float[] scores;
    private final Ints touched = new Ints();
    private long[] terms = new long[64];
    private int[] lists = new int[64];
    private float[] weights = new float[64];
    private int termCount;
    private final Lists postings;
    private final float[] norms;

    /** @param norms what each item's score is multiplied by, so that long items have no advantage */
    Tally(Lists postings, float[] norms) {
        this.postings = postings;
        this.norms = norms;
        scores = new float[norms.length];
    }

    void add(int list, float weight) {
        if (termCount == terms.length) {
            terms = Arrays.copyOf(terms, termCount * 2);
            lists = Arrays.copyOf(lists, termCount * 2);
            weights = Arrays.copyOf(weights, termCount * 2);
        }
        terms[termCount] = (long) postings.size(list) << 32 | termCount;
        lists[termCount] = list;
        weights[termCount++] = weight;
    }

    /** Reads the added lists, shortest first, for at most {@code budget} postings. Gives the best items, best first. */
    int[] best(int limit, int budget) {
        Arrays.sort(terms, 0, termCount);
        int left = budget;
        for (int i = 0; i < termCount; i++) {
            int term = (int) terms[i];
            int size = postings.size(lists[term]);
            if (size > left && touched.size() > 0) {
                break;
            }
            read(postings.starts[lists[term]], Math.min(size, left), weights[term]);
            left -= Math.min(size, left);
        }
        termCount = 0;
        return drain(Math.min(limit, touched.size()));
    }

    private void read(int from, int count, float weight) {
        int[] items = postings.items;
        for (int i = from; i < from + count; i++) {
            int item = items[i];
            if (scores[item] == 0) {
                touched.add(item);
            }
            scores[item] += weight;
        }
    }

    private int[] drain(int limit) {
        int[] best = new int[limit];
        float[] top = new float[limit];
        for (int i = 0; i < touched.size(); i++) {
            int item = touched.get(i);
            float score = scores[item] * norms[item];
            scores[item] = 0;
            if (score > top[limit - 1]) {
                int at = limit - 1;
                for (; at > 0 && top[at - 1] < score; at--) {
                    top[at] = top[at - 1];
                    best[at] = best[at - 1];
                }
                top[at] = score;
                best[at] = item;
            }
        }
        touched.clear();
        return best;
    }
}
