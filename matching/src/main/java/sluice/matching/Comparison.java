package sluice.matching;

/** Compares two profiles column by column, and holds the outcome. One thread may use an instance. */
final class Comparison {
    final Level[] levels;
    final float[] similarities;
    /** Each column's surprise, cut to the column's own share. */
    final float[] bits;
    /** The mean of the columns' similarities, weighted by how much each column tells. */
    float similarity;

    boolean equal;

    private final Likeness likeness = new Likeness();
    private final double[] shares;
    private final float[] weights;

    Comparison(Table table, double[] shares) {
        this.shares = shares;
        levels = new Level[shares.length];
        similarities = new float[shares.length];
        bits = new float[shares.length];
        weights = new float[shares.length];
        for (int column = 0; column < shares.length; column++) {
            weights[column] = (float) (shares[column] * Math.min(table.columns[column].bits(), table.weight(1)));
        }
    }

    Comparison of(Value[] a, Value[] b) {
        float agreed = 0;
        float weight = 0;
        equal = true;
        for (int column = 0; column < a.length; column++) {
            likeness.compare(a[column], b[column]);
            if (likeness.level.conflicts()) {
                findSwap(a, b, column);
            }
            levels[column] = likeness.level;
            similarities[column] = likeness.similarity;
            bits[column] = (float) (likeness.bits * shares[column]);
            equal &= a[column].hash == b[column].hash;
            agreed += weights[column] * likeness.similarity;
            // A value on one side alone is no conflict, but the rows are not the same either.
            weight += weights[column]
                    * (likeness.level != Level.MISSING ? 1 : a[column].hash == b[column].hash ? 0 : 0.25f);
        }
        similarity = agreed == 0 ? 0 : agreed / weight;
        return this;
    }

    /** Credits words that were typed into each other's columns. */
    private void findSwap(Value[] a, Value[] b, int column) {
        for (int other = 0; other < a.length; other++) {
            boolean there = a[column].hash == b[other].hash;
            boolean back = b[column].hash == a[other].hash;
            if (((there && (back || a[other].missing())) || (back && b[other].missing()))
                    && !a[column].tokens[0].numeric
                    && !b[column].tokens[0].numeric) {
                float one = there ? Math.min(a[column].bits, b[other].bits) : Float.MAX_VALUE;
                likeness.set(Level.SLIP, 0.8f, Math.min(one, back ? Math.min(b[column].bits, a[other].bits) : one));
                return;
            }
        }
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
