package sluice.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTextTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "a AND b AND c;a|b|c",
                "a AND b OR c;a AND b OR c",
                "a BETWEEN 1 AND 2 AND b;a BETWEEN 1 AND 2|b",
                "CASE WHEN a AND b THEN t.end END AND (c AND d);CASE WHEN a AND b THEN t.end END|(c AND d)",
                "SELECT a AND b;SELECT a AND b",
                "x = ' AND ' /* AND */ AND y;x = ' AND '|y"
            })
    void splitsOnlyAtTheOutermostAnd(String text, String parts) {
        assertThat(SqlText.parse("rule", text).conjuncts().stream()
                        .map(SqlText::sql)
                        .collect(joining("|")))
                .isEqualTo(parts);
    }

    @Property(seed = "1", tries = 3000)
    void readsItsOwnOutputAsTheSameTokensOrSaysWhyNot(
            @ForAll
                    @StringLength(max = 12)
                    @Chars({'\'', '"', '\\', '$', 'E', 'a', '-', '/', '*', '(', ')', ';', ' ', '\n', '1'})
                    String text) {
        SqlText first;
        try {
            first = SqlText.parse("rule", text);
        } catch (Mistake refused) {
            assertThat(refused.describe()).isNotBlank();
            return;
        }
        assertThat(texts(SqlText.parse("rule", first.bracketed())))
                .isEqualTo(Stream.of(List.of("("), texts(first), List.of(")"))
                        .flatMap(List::stream)
                        .toList());
    }

    @Property(seed = "2", tries = 1000)
    void neverLetsAValueOutOfItsString(
            @ForAll @StringLength(max = 8) @Chars({'\'', '\\', '$', '{', '}', 'v', '-', ';', '\n'}) String value) {
        Placeholders placeholders = new Placeholders(name -> Optional.of(new Value.Text(value)));
        for (String written : List.of("{{v}}", "'{{v}}'", "E'\\\\{{v}}'", "E'\\{{v}}'", "$$<{{v}}>$$")) {
            SqlText filled = SqlText.parse(
                    "rule", placeholders.fill(SqlText.parse("rule", written)).sql());
            assertThat(filled.tokens()).singleElement().matches(Token::isString);
        }
    }

    private static List<String> texts(SqlText text) {
        return text.tokens().stream().map(Token::text).toList();
    }
}
