package sluice.engine.shape;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Transliterator;
import com.ibm.icu.util.ULocale;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import sluice.engine.db.Copy;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Scope;
import sluice.engine.verdict.Workspace;
import sluice.sql.Cell;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Spelling;
import sluice.sql.TableName;

/** Maps characters through ICU, once for each distinct value. ASCII, which most mappings leave alone, stays in SQL. */
record CharacterMap(
        Workspace workspace,
        Cell source,
        String output,
        List<String> mappings,
        ULocale locale,
        TableName mapped,
        String alias,
        boolean isUtf8)
        implements Procedure {
    private static final List<String> CASES = List.of("upper", "lower", "title");
    private static final Map<String, String> TRANSFORMS = new TreeMap<>(Map.of(
            "half_width", "Fullwidth-Halfwidth",
            "full_width", "Halfwidth-Fullwidth",
            "hiragana", "Katakana-Hiragana",
            "katakana", "Hiragana-Katakana",
            "simplified", "Traditional-Simplified",
            "traditional", "Simplified-Traditional",
            // Only these marks are accents. Other scripts' marks, such as the voicing of kana, make other letters.
            "no_accents", "NFD; [\\u0300-\\u036F] Remove; NFC",
            "ascii", "Any-Latin; Latin-ASCII",
            "nfc", "NFC",
            "nfkc", "NFKC"));

    static CharacterMap of(Context context) {
        List<String> mappings = context.arguments()
                .get("map")
                .orElseThrow()
                .valueStream()
                .map(name -> name.asText().toLowerCase(Locale.ROOT))
                .toList();
        List<String> known =
                Stream.concat(CASES.stream(), TRANSFORMS.keySet().stream()).toList();
        mappings.stream().filter(name -> !known.contains(name)).findFirst().ifPresent(name -> {
            throw new Mistake("Parameter map takes " + String.join(", ", known) + ", not " + name + "."
                    + Spelling.didYouMean(name, known));
        });
        String language = context.text("language");
        if (!language.equals("und") && !List.of(ULocale.getISOLanguages()).contains(language)) {
            throw new Mistake("Parameter language must be an ISO 639 code such as tr, not " + language + ".");
        }
        Cell source = context.cell("column");
        return new CharacterMap(
                context.workspace(),
                source,
                context.has("into") ? context.output("into") : source.column().name(),
                mappings,
                new ULocale(language),
                context.workspace().table(context.alias(), "(dq_from text COLLATE \"C\", dq_to text)"),
                context.alias(),
                context.workspace().session().ask("getdatabaseencoding() = 'UTF8'"));
    }

    @Override
    public String sql() {
        return "map_characters(" + source.sql() + ", " + Quote.array(mappings) + ")";
    }

    @Override
    public Optional<Layer> layer() {
        String value = source.text() + " COLLATE \"C\"";
        String ascii = value;
        for (String mapping : mappings) {
            ascii = mapping.equals("upper") || mapping.equals("lower") ? mapping + "(" + ascii + ")" : ascii;
        }
        // A value that the mappings leave as it is has no row in the table.
        return Optional.of(new Layer(
                "LEFT JOIN %s AS %s ON %2$s.dq_from = %s".formatted(mapped.sql(), alias, value),
                Map.of(
                        output,
                        "(CASE WHEN %s THEN %s ELSE coalesce(%s.dq_to, %s) END) COLLATE %s"
                                .formatted(
                                        staysInSql(),
                                        ascii,
                                        alias,
                                        value,
                                        Objects.requireNonNullElse(
                                                source.column().collation(), "\"default\""))),
                null));
    }

    @Override
    public void apply(Check check, Scope rows) {
        UnaryOperator<String> mapping = mapping();
        // A cursor gets no parallel workers, so the values are found first.
        workspace.store(
                "sluice_texts",
                "value",
                "%sSELECT %s COLLATE \"C\" FROM %s WHERE NOT %s GROUP BY 1"
                        .formatted(rows.prefix(), source.text(), rows.from(), staysInSql()));
        Session session = workspace.session();
        session.inBatches("TABLE pg_temp.sluice_texts", row -> row.getString(1), values -> {
            List<String> results = values.stream().map(mapping).toList();
            new Copy(session).in(mapped.sql(), values.size(), (lines, i) -> {
                if (!results.get(i).equals(values.get(i))) {
                    lines.add(values.get(i)).add(results.get(i)).end();
                }
            });
        });
        session.execute("ANALYZE " + mapped.sql());
    }

    /** Turkish, Azeri and Lithuanian have their own way with i. */
    private String staysInSql() {
        boolean plain = !mappings.contains("full_width")
                && !mappings.contains("title")
                && !List.of("tr", "az", "lt").contains(locale.getLanguage());
        return "(%1$b AND octet_length(%2$s) = length(%2$s) OR %2$s IS NULL)".formatted(plain && isUtf8, source.text());
    }

    private UnaryOperator<String> mapping() {
        Function<String, String> all = Function.identity();
        for (String name : mappings) {
            all = all.andThen(
                    switch (name) {
                        case "upper" -> (String text) -> UCharacter.toUpperCase(locale, text);
                        case "lower" -> (String text) -> UCharacter.toLowerCase(locale, text);
                        case "title" -> (String text) -> UCharacter.toTitleCase(locale, text, null);
                        default ->
                            (Function<String, String>) Transliterator.getInstance(TRANSFORMS.get(name))::transliterate;
                    });
        }
        return all::apply;
    }
}
