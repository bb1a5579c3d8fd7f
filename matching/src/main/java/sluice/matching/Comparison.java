package sluice.matching;

/** Compares two profiles column by column, and holds the outcome. One thread may use an instance. */
final class Comparison {
    private static final float SWAPPED = 0.8f;

    final Level[] levels;
    final float[] similarities;
    /** Each column's surprise, cut to the column's own share. */
    final float[] bits;
    /** The mean of the columns' similarities, weighted by how much each column tells. */
    float similarity;

    private final Likeness likeness = new Likeness();
    private final double[] shares;
    private final float[] weights;
    /** A word or two in a lesser column may be a town, which a table cannot show to be rarer than its own size allows. */
    private final float[] mostBits;

    Comparison(Table table, double[] shares) {
        this.shares = shares;
        levels = new Level[shares.length];
        similarities = new float[shares.length];
        bits = new float[shares.length];
        weights = new float[shares.length];
        mostBits = new float[shares.length];
        for (int column = 0; column < shares.length; column++) {
            weights[column] = (float) (shares[column] * Math.min(table.columns[column].bits(), table.weight(1)));
            mostBits[column] = table.isMain(column) ? Float.MAX_VALUE : table.weight(1) + 1;
        }
    }

    Comparison of(Value[] a, Value[] b) {
        for (int column = 0; column < a.length; column++) {
            likeness.compare(a[column], b[column]);
            levels[column] = likeness.level;
            similarities[column] = likeness.similarity;
            boolean capped = likeness.bits > mostBits[column] && a[column].looksLikeName();
            bits[column] = (float) ((capped ? mostBits[column] : likeness.bits) * shares[column]);
        }
        float agreed = 0;
        float weight = 0;
        float lacking = 0;
        for (int column = 0; column < a.length; column++) {
            if (levels[column].conflicts() && levels[column] != Level.RIVAL) {
                findSwap(a, b, column);
            }
            agreed += weights[column] * similarities[column];
            weight += levels[column] == Level.MISSING ? 0 : weights[column];
            lacking += levels[column] == Level.MISSING && a[column].hash != b[column].hash ? weights[column] : 0;
        }
        // A value on one side alone is no conflict, but the more of them, the less the rest can vouch for the row.
        similarity = agreed == 0 ? 0 : agreed / (weight + lacking * Math.min(1, 0.25f + lacking / weight));
        return this;
    }

    /** Credits words that were typed into each other's columns. */
    private void findSwap(Value[] a, Value[] b, int column) {
        for (int other = 0; other < a.length; other++) {
            if (other != column && a[other].hash != b[other].hash) {
                float there = moved(a[column], b[other]);
                float back = moved(b[column], a[other]);
                if ((there > 0 && (back > 0 || a[other].missing())) || (back > 0 && b[other].missing())) {
                    levels[column] = Level.SLIP;
                    similarities[column] = SWAPPED;
                    bits[column] =
                            (float) (shares[column] * (there > 0 && back > 0 ? Math.min(there, back) : there + back));
                    return;
                }
            }
        }
    }

    /** The surprise of finding a text in another column, or 0 if it is not there. */
    private float moved(Value from, Value to) {
        if (from.missing()
                || to.missing()
                || from.overlap(to) < 0.6
                || (from.tokens.length == 1 && from.tokens[0].numeric)) {
            return 0;
        }
        likeness.compare(from, to);
        return likeness.level.compareTo(Level.SLIP) <= 0 ? likeness.bits : 0;
    }

    /** A quick and generous guess at the evidence, to spare hopeless pairs the real comparison. */
    double glance(Value[] a, Value[] b) {
        double evidence = 0;
        for (int column = 0; column < a.length; column++) {
            Value one = a[column];
            Value other = b[column];
            if (!one.missing() && !other.missing()) {
                float overlap = one.hash == other.hash ? 1 : one.overlap(other);
                evidence += shares[column]
                        * (overlap < 0.45 ? -2 : overlap * Math.min(one.bitsIfShared, other.bitsIfShared));
            }
        }
        return evidence;
    }
}
