package sluice.engine.knowledge;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import sluice.engine.db.Catalog;
import sluice.engine.db.Relation;
import sluice.engine.db.Session;
import sluice.sql.Cell;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** Proposes a domain's values and their misspellings, from how often each occurs in a column. */
record Discovery(Session session, String domainName) {
    /** A value is taken for a misspelling only of one that is this many times as common. */
    private static final int RATIO = 5;

    private record Spelt(String value, long rows) {}

    /** Returns the number of proposals, which take the place of those still pending from an earlier discovery. */
    long propose(TableName table, String columnName) {
        Relation relation = new Catalog(session).require(table);
        Cell cell = new Cell("source", relation.table().column(columnName), true, null);
        if (session.ask(
                "EXISTS (SELECT FROM dq.etl_rt_daily_jobs WHERE parse_ident(stage_table_name) <@ %s AND dq.is_sensitive(etl_job_name, %s))"
                        .formatted(
                                Quote.array(List.of(
                                        requireNonNull(relation.name().schema()),
                                        relation.name().table())),
                                Quote.literal(cell.column().name())))) {
            throw new Mistake(cell.column().name()
                    + " is one of its job's sensitive_columns, so its values may not become suggestions.");
        }
        Domain domain = Domain.read(session, domainName);
        if (!domain.parts().isEmpty()) {
            throw new Mistake("Domain " + domainName + " is composite. Discover each of its parts.");
        }
        Cleanser known = new Cleanser(domain);
        // The commonest spelling speaks for those that differ from it only in case, accents or spacing.
        Map<String, Spelt> groups = new LinkedHashMap<>();
        long[] characters = {0};
        session.inBatches(
                "SELECT %1$s COLLATE \"C\", count(*) FROM %2$s AS source WHERE %3$s AND octet_length(%1$s) <= 1000 GROUP BY 1 ORDER BY 2 DESC, 1"
                        .formatted(cell.text(), relation.name().sql(), cell.present()),
                row -> new Spelt(row.getString(1), row.getLong(2)),
                batch -> {
                    batch.stream().filter(spelt -> !known.knows(spelt.value())).forEach(spelt -> {
                        characters[0] += spelt.value().length();
                        groups.merge(
                                Lexicon.fold(spelt.value()),
                                spelt,
                                (first, later) -> new Spelt(first.value(), first.rows() + later.rows()));
                    });
                    Batches.requireHeap(
                            "The column", groups.size() + domain.entries().size(), characters[0]);
                });

        session.execute(
                "DELETE FROM dq.value_suggestions WHERE etl_job_name IS NULL AND status = 'pending' AND domain_name = "
                        + Quote.literal(domainName));
        judge(
                domain,
                known,
                groups.values().stream()
                        .sorted(Comparator.comparing(Spelt::rows).reversed())
                        .toList(),
                cell.column().isText());
        return groups.size();
    }

    private void judge(Domain domain, Cleanser known, List<Spelt> commonestFirst, boolean fuzzy) {
        Lexicon lexicon = new Lexicon();
        known.addTo(lexicon);
        Map<String, Long> leaders = new HashMap<>();
        Set<String> proposed = new HashSet<>();
        commonestFirst.stream().filter(spelt -> spelt.rows() >= RATIO).forEach(spelt -> {
            lexicon.add(spelt.value(), spelt.value());
            proposed.add(spelt.value());
        });
        ArrayNode proposals = JsonNodeFactory.instance.arrayNode();
        for (Spelt spelt : commonestFirst) {
            Predicate<String> outweighs = value -> proposed.contains(value)
                    ? leaders.getOrDefault(value, 0L) >= RATIO * spelt.rows()
                    : known.judge(value, false).status() != Verdict.Status.INVALID;
            Optional<Lexicon.Guess> guess = (fuzzy
                            ? lexicon.guess(
                                    spelt.value(),
                                    domain.suggestAt(),
                                    outweighs,
                                    value -> known.isAllowed(spelt.value(), value))
                            : Optional.<Lexicon.Guess>empty())
                    // A code that keeps coming is more likely a code of its own.
                    .filter(found -> found.doubt() == null || spelt.rows() < RATIO);
            if (guess.isEmpty()) {
                leaders.put(spelt.value(), spelt.rows());
            }
            proposals
                    .addObject()
                    .put("value", spelt.value())
                    .put("row_count", spelt.rows())
                    .put("suggested", guess.map(Lexicon.Guess::value).orElse(null))
                    .put("confidence", guess.map(Lexicon.Guess::confidence).orElse(spelt.rows() / (spelt.rows() + 1.0)))
                    .put("reason", guess.map(Lexicon.Guess::reason).orElse("found in the column"));
            if (proposals.size() == Session.BATCH_ROWS) {
                save(proposals);
            }
        }
        save(proposals);
    }

    private void save(ArrayNode proposals) {
        Batches.send(session, """
                INSERT INTO dq.value_suggestions (domain_name, value, suggested, confidence, reason, row_count)
                SELECT %s, value, suggested, confidence, reason, row_count
                FROM jsonb_populate_recordset(NULL::dq.value_suggestions, ?::jsonb)""".formatted(Quote.literal(domainName)), proposals);
        proposals.removeAll();
    }
}
