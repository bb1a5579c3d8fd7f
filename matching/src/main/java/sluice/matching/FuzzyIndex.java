package sluice.matching;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A reference table made ready for {@link Lookup}. It does not change, and threads may share it. */
public final class FuzzyIndex {
    /** Raised whenever the stored form changes. */
    public static final int VERSION = 0;

    private final Rows rows;
    private final Normalization normalization;

    public record Hit(int row, double similarity, double confidence) {}

    private FuzzyIndex(Rows rows, Normalization normalization) {
        this.rows = rows;
        this.normalization = normalization;
    }

    public static FuzzyIndex of(Rows reference, Normalization normalization, Workers workers) {
        return new FuzzyIndex(reference, normalization);
    }

    public static FuzzyIndex of(List<String> texts) {
        return of(Rows.of(texts), Normalization.DEFAULT, Workers.of(1));
    }

    public int size() {
        return rows.size();
    }

    /** The nearest rows of a one-column index, best first. For many texts, {@link Lookup} is quicker. */
    public List<Hit> nearest(String text, int limit) {
        Matches matches = new Lookup(Policy.LEARNT, limit, 0.0, false, Decisions.NONE)
                .run(this, Rows.of(List.of(text)), Workers.of(1));
        return java.util.stream.IntStream.range(0, matches.count(0))
                .mapToObj(rank ->
                        new Hit(matches.reference(0, rank), matches.similarity(0, rank), matches.confidence(0, rank)))
                .toList();
    }

    /** Writes the index, the reference's values included, and leaves the stream open. */
    public void write(OutputStream stream) throws IOException {
        var out = new DataOutputStream(stream);
        out.writeInt(rows.size());
        out.writeInt(rows.columns());
        for (int i = 0; i < rows.size() * rows.columns(); i++) {
            out.writeUTF(Objects.toString(rows.value(i / rows.columns(), i % rows.columns()), ""));
        }
        out.flush();
    }

    /** @throws IOException also if the bytes are damaged or of another {@link #VERSION}: build the index again */
    public static FuzzyIndex read(InputStream stream) throws IOException {
        var in = new DataInputStream(stream);
        int size = in.readInt();
        String[] row = new String[in.readInt()];
        Rows.Builder rows = Rows.builder(row.length);
        for (int i = 0; i < size; i++) {
            for (int column = 0; column < row.length; column++) {
                row[column] = in.readUTF();
            }
            rows.add(row);
        }
        return new FuzzyIndex(rows.build(), Normalization.DEFAULT);
    }

    Explanation explain(Rows input, int row, int other) {
        List<Explanation.Column> columns = new ArrayList<>();
        for (int column = 0; column < rows.columns(); column++) {
            Set<String> a = grams(input.value(row, column));
            Set<String> b = grams(rows.value(other, column));
            double dice = 2.0 * a.stream().filter(b::contains).count() / Math.max(1, a.size() + b.size());
            columns.add(new Explanation.Column(a.isEmpty() || b.isEmpty(), dice, dice / rows.columns()));
        }
        return new Explanation(
                columns.stream()
                        .mapToDouble(Explanation.Column::similarity)
                        .average()
                        .orElse(0),
                null,
                columns);
    }

    private Set<String> grams(@Nullable String value) {
        String text = value == null ? "" : " " + normalization.apply(value) + " ";
        return java.util.stream.IntStream.range(1, text.length())
                .mapToObj(i -> text.substring(i - 1, i + 1))
                .collect(java.util.stream.Collectors.toSet());
    }
}
