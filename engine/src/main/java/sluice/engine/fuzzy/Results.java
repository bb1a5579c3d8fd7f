package sluice.engine.fuzzy;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Copy;
import sluice.engine.plan.Masking;
import sluice.matching.Advice;
import sluice.matching.Clusters;
import sluice.matching.Explanation;
import sluice.sql.Quote;

/** What a rule found, held in temporary tables until a real run puts it on record. */
final class Results {
    static final String EXPLANATION = "policy_rule text, similarities smallint[], contributions smallint[]";
    private static final int CHUNK = 4096;

    private final Options options;
    private final List<String> advice = new ArrayList<>();
    private final Map<String, String> sources = new LinkedHashMap<>();
    private String summary = "";

    Results(Options options) {
        this.options = options;
    }

    /** @param rows the columns after run_id and dq_rule_id, and their FROM */
    void keep(String table, String rows) {
        sources.put(table, rows);
    }

    /** The key column of a temporary table, as it may go on record. */
    static String shown(String column, boolean masked) {
        return masked ? Quote.literal(Masking.MASK) : column;
    }

    void advise(String sentence) {
        advice.add(sentence);
    }

    void describe(Input input, List<Advice> found) {
        found.forEach(each -> advise(
                each.column() == Advice.NO_COLUMN
                        ? each.message()
                        : "Column " + options.columnNames().get(each.column()) + " " + each.message() + "."));
        String key = options.key().column().name();
        if (input.badKeys() > 0 && input.published().isEmpty()) {
            advise(
                    "Key %s is NULL or repeated in %,d of the rows. They are matched, but the record cannot tell them apart."
                            .formatted(key, input.badKeys()));
        }
        if (options.masksKey()) {
            advise("Key " + key + " is a sensitive column, so it is recorded as " + Masking.MASK
                    + " and stewards cannot decide on its rows.");
            return;
        }
        String table = options.temporary("prints", "keys text[], fingerprints bigint[]");
        options.session()
                .execute("ALTER TABLE " + table
                        + " ALTER keys SET STORAGE EXTERNAL, ALTER fingerprints SET STORAGE EXTERNAL");
        new Copy(options.session()).in(table, (input.size() + CHUNK - 1) / CHUNK, (lines, chunk) -> {
            List<@Nullable String> keys = new ArrayList<>();
            StringJoiner fingerprints = new StringJoiner(",", "{", "}");
            for (int row = chunk * CHUNK; row < Math.min(input.size(), (chunk + 1) * CHUNK); row++) {
                keys.add(input.keys().get(row));
                fingerprints.add(Long.toString(input.fingerprints()[row]));
            }
            lines.add(Quote.arrayText(keys)).raw(fingerprints.toString()).end();
        });
        keep("fuzzy_fingerprints", "* FROM " + table);
    }

    void count(Clusters.Statistics found, Rulings rulings) {
        count(
                found.matched(),
                found.unmatched(),
                rulings,
                "%d, %d, %.2f, %d".formatted(found.clusters(), found.smallest(), found.mean(), found.largest()),
                "NULL",
                found.clusters() == 0
                        ? ""
                        : "; groups: %,d, of %,d to %,d rows, mean %.2f"
                                .formatted(found.clusters(), found.smallest(), found.largest(), found.mean()));
    }

    void count(int matched, int unmatched, Rulings rulings, String indexUse) {
        count(matched, unmatched, rulings, "NULL, NULL, NULL, NULL", Quote.literal(indexUse), "; index " + indexUse);
    }

    private void count(int matched, int unmatched, Rulings rulings, String clusters, String indexUse, String detail) {
        summary = "%,d matched, %,d unmatched%s%s."
                .formatted(
                        matched,
                        unmatched,
                        detail,
                        rulings.applied() == 0 ? "" : "; stewards' decisions: %,d".formatted(rulings.applied()));
        keep(
                "fuzzy_statistics",
                "%s, %d, %d, %s, %d, %s, %s"
                        .formatted(
                                Quote.array(options.columnNames()),
                                matched,
                                unmatched,
                                clusters,
                                rulings.applied(),
                                indexUse,
                                Quote.array(advice)));
    }

    List<String> record(long runId) {
        if (sources.isEmpty()) {
            return List.of();
        }
        options.session()
                .execute(sources.entrySet().stream()
                        .map(source -> "INSERT INTO dq.%s SELECT %d, %s, %s"
                                .formatted(source.getKey(), runId, Quote.literal(options.ruleId()), source.getValue()))
                        .collect(joining(";\n")));
        return Stream.concat(Stream.of(summary), advice.stream())
                .map(sentence -> options.ruleId() + ": " + sentence)
                .toList();
    }

    /** To four places, and 1 only if it is 1. */
    static String fraction(double value) {
        return value >= 1
                ? "1"
                : "0."
                        + Long.toString(10_000 + Math.min(9_999, Math.max(0, Math.round(value * 10_000))))
                                .substring(1);
    }

    /** Adds the columns of {@link #EXPLANATION}, and ends the row. */
    static void explain(Copy.Lines lines, Explanation explanation) {
        StringBuilder similarities = new StringBuilder();
        StringBuilder contributions = new StringBuilder();
        for (Explanation.Column column : explanation.columns()) {
            char before = similarities.isEmpty() ? '{' : ',';
            if (column.missing()) {
                similarities.append(before).append("NULL");
            } else {
                similarities
                        .append(before)
                        .append(Math.min(column.similarity() < 1 ? 99 : 100, Math.round(column.similarity() * 100)));
            }
            contributions
                    .append(before)
                    .append(Math.max(
                            Short.MIN_VALUE, Math.min(Short.MAX_VALUE, Math.round(column.contribution() * 100))));
        }
        lines.add(explanation.rule())
                .raw(similarities.append('}'))
                .raw(contributions.append('}'))
                .end();
    }
}
