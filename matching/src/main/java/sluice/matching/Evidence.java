package sluice.matching;

/** What was seen when candidate pairs were compared, packed so that it can be weighed again and again. */
final class Evidence {
    /** For each profile on the left, its candidates. A pair's number is its place in {@code pairs.items}. */
    final Lists pairs;

    final int width;
    /** {@code width} codes of {@link Level} for each pair. */
    final byte[] levels;

    final float[] bits;
    final float[] similarities;

    Evidence(Lists pairs, Table left, Table right, double[] shares, Workers workers) {
        this.pairs = pairs;
        width = shares.length;
        levels = new byte[Math.multiplyExact(pairs.items.length, width)];
        bits = new float[pairs.items.length];
        similarities = new float[pairs.items.length];
        workers.each(pairs.count(), () -> {
            var comparison = new Comparison(right, shares);
            return profile -> {
                for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
                    comparison.of(left.profiles[profile], right.profiles[pairs.items[pair]]);
                    similarities[pair] = comparison.similarity;
                    bits[pair] = pack(comparison, levels, pair * width);
                }
            };
        });
    }

    /** Stores the comparison's levels, and gives the sum of its bits. */
    static float pack(Comparison comparison, byte[] levels, int at) {
        float bits = 0;
        for (int column = 0; column < comparison.levels.length; column++) {
            levels[at + column] = comparison.levels[column].code;
            bits += comparison.bits[column];
        }
        return bits;
    }
}
