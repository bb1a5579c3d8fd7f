package sluice.matching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class SpellingTest {
    @Property(seed = "1", tries = 500)
    void countsEditsAsTheTextbookTableDoes(
            @ForAll @CharRange(from = 'a', to = 'c') @StringLength(min = 1, max = 64) String a,
            @ForAll @CharRange(from = 'a', to = 'c') @StringLength(max = 64) String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                edits[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                Math.min(edits[i - 1][j], edits[i][j - 1]) + 1,
                                edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        assertThat(new Spelling().edits(a.toCharArray(), a.length(), b.toCharArray(), b.length()))
                .isEqualTo(edits[a.length()][b.length()]);
    }

    @Property(seed = "1", tries = 200)
    void anyTextGetsASymmetricSimilarityFromZeroToOne(@ForAll String a, @ForAll String b) {
        Clusters clusters = DeDupe.DEFAULT.run(Rows.of(List.of(a + " " + b, b)), Workers.of(1));
        assertThat(clusters.score(0, 1)).isBetween(0.0, 1.0).isEqualTo(clusters.score(1, 0));
    }

    @Test
    void eachNormalisationCanBeTurnedOff() {
        String text = " Ｏ'Néil-Straße;B ";
        assertThat(Normalization.DEFAULT.apply(text)).isEqualTo("oneil strasse b");
        assertThat(new Normalization(false, false, false, false, ";").apply(text))
                .isEqualTo("Ｏ'Néil-Straße B");
    }
}
