package sluice.matching;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A table reduced to numbers. Rows that are equal once normalised share a <em>profile</em>. Values and profiles are
 * numbered in the order of their text, so nothing built on them can depend on the order of the rows.
 */
final class Encoding {
    final String[] vocabulary;
    /** For each column, the tokens of each value. Value 0 has none, and stands for a missing one. */
    final Lists[] spellings;
    /** For each column, the value of each profile. */
    final int[][] codes;

    final int[] profileOfRow;

    Encoding(String[] vocabulary, Lists[] spellings, int[][] codes, int[] profileOfRow) {
        this.vocabulary = vocabulary;
        this.spellings = spellings;
        this.codes = codes;
        this.profileOfRow = profileOfRow;
    }

    static Encoding of(Rows rows, Normalization normalization, Workers workers) {
        String[][] texts = new String[rows.columns()][];
        int[][] codes = new int[rows.columns()][rows.size()];
        workers.each(
                rows.columns(), () -> column -> texts[column] = encode(rows, column, normalization, codes[column]));
        var vocabulary = new Dictionary();
        var spellings = new Lists[rows.columns()];
        int[] profileOfRow = new int[rows.size()];
        workers.each(2, () -> part -> {
            if (part == 0) {
                Arrays.setAll(spellings, column -> spell(texts[column], vocabulary));
            } else {
                collapse(codes, texts, profileOfRow);
            }
        });
        return new Encoding(vocabulary.texts(), spellings, codes, profileOfRow);
    }

    private static String[] encode(Rows rows, int column, Normalization normalization, int[] codes) {
        String[] raw = rows.distinct(column);
        var distinct = new Dictionary();
        distinct.add("");
        boolean plain = normalization.equals(Normalization.DEFAULT);
        int[] arrival = new int[raw.length];
        for (int i = 0; i < raw.length; i++) {
            String text = normalization.apply(raw[i]);
            arrival[i] =
                    Placeholders.covers(plain ? text : Normalization.DEFAULT.apply(raw[i])) ? 0 : distinct.add(text);
        }
        String[] texts = distinct.texts();
        Arrays.sort(texts);
        int[] rank = new int[texts.length];
        for (int i = 0; i < texts.length; i++) {
            rank[distinct.find(texts[i])] = i;
        }
        for (int row = 0; row < codes.length; row++) {
            int code = rows.code(row, column);
            codes[row] = code < 0 ? 0 : rank[arrival[code]];
        }
        return texts;
    }

    private static Lists spell(String[] texts, Dictionary vocabulary) {
        var spellings = new Lists.Builder();
        for (String text : texts) {
            spell(text, vocabulary, spellings);
        }
        return spellings.build();
    }

    private static void spell(String text, Dictionary vocabulary, Lists.Builder spellings) {
        for (int from = 0; from < text.length(); ) {
            int space = text.indexOf(' ', from);
            int to = space < 0 ? text.length() : space;
            spellings.add(vocabulary.add(text.substring(from, to)));
            from = to + 1;
        }
        spellings.endList();
    }

    /** Replaces the codes of rows with those of profiles. */
    private static void collapse(int[][] codes, String[][] texts, int[] profileOfRow) {
        int[] order = IntStream.range(0, profileOfRow.length).toArray();
        for (int column = codes.length - 1; column >= 0; column--) {
            order = Lists.sorted(order, codes[column], texts[column].length);
        }
        var firsts = new Ints();
        for (int i = 0; i < order.length; i++) {
            boolean same = i > 0;
            for (int column = 0; same && column < codes.length; column++) {
                same = codes[column][order[i]] == codes[column][order[i - 1]];
            }
            if (!same) {
                firsts.add(order[i]);
            }
            profileOfRow[order[i]] = firsts.size() - 1;
        }
        for (int column = 0; column < codes.length; column++) {
            int[] ofRows = codes[column];
            codes[column] = new int[firsts.size()];
            Arrays.setAll(codes[column], profile -> ofRows[firsts.get(profile)]);
        }
    }
}
