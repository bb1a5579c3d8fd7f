package sluice.engine.fuzzy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import sluice.engine.db.Copy;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.RowId;
import sluice.engine.plan.Scope;
import sluice.matching.Lookup;
import sluice.matching.Matches;
import sluice.matching.Memory;
import sluice.matching.Workers;
import sluice.sql.Cell;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.TableName;
import sluice.sql.template.Arguments;

/** Finds each row in a reference table, however it is spelt. */
public final class FuzzyLookup implements Procedure {
    /** Below this, building an index takes about as long as fetching one. */
    private static final int WORTH_STORING = 50_000;

    private final Options options;
    private final Session session;
    private final Arguments arguments;
    private final Reference reference;
    private final Optional<Returned> returned;
    private final int maxMatches;
    private Results results;
    private String indexUse = "built";

    public FuzzyLookup(Context context) {
        options = Options.of(context);
        session = options.session();
        arguments = context.arguments();
        maxMatches = arguments.get("max_matches").orElseThrow().asInt();
        if (maxMatches > 1 && options.flag("one_to_one")) {
            throw new Mistake("With one_to_one a row has one match. Take out max_matches.");
        }
        TableName table = arguments.tables().iterator().next().name();
        reference = new Reference(table, table, arguments.cells("ref_key").get(0), arguments.cells("ref_columns"));
        session.attempt(() -> session.execute("SELECT " + reference.hash() + " FROM " + reference.from() + " LIMIT 0"))
                .ifPresent(error -> {
                    throw new Mistake(table + " cannot be read: " + error.fullText());
                });
        returned = arguments.get("return_columns").map(json -> Returned.of(options, reference));
        results = new Results(options);
    }

    @Override
    public String sql() {
        return options.sql() + " IN " + Quote.literal(reference.name().sql());
    }

    @Override
    public Optional<Layer> layer() {
        return returned.map(Returned::layer);
    }

    @Override
    public void apply(Check check, Scope rows) {
        Optional<String> published = Input.isPublished(session, rows);
        String nothingToFind = options.columns().stream().map(Cell::missing).collect(joining(" AND "));
        Input.Query query = new Input.Query(
                options, rows.filtered(published.map(sql -> "NOT " + sql).orElse(null)), List.of(), "", nothingToFind);
        Size size = query.size();
        Reference source = returned.map(columns -> columns.freeze(reference)).orElse(reference);
        Reference.Survey survey = source.survey(session);
        long bytes = Memory.forLookup(
                        survey.size().rows(),
                        size.rows(),
                        options.columns().size(),
                        survey.size().bytes() + size.bytes())
                + survey.size().overhead()
                + size.overhead() * maxMatches;
        Pulse pulse = new Pulse(options.context());
        Heap.spend(options.ruleId(), bytes, pulse, () -> {
            Input input = query.read();
            Reference.Indexed indexed = index(source, survey, pulse.workers());
            String found = match(check, input, indexed, pulse.workers(), published.isPresent() ? taken() : Map.of());
            returned.ifPresent(columns -> columns.fill(source, found));
        });
    }

    /** It is stored now, in the run's transaction, so that its memory is free for the next rule. */
    private Reference.Indexed index(Reference source, Reference.Survey survey, Workers workers) {
        IndexStore store = new IndexStore(session, source, options.normalization());
        boolean keep = arguments
                        .get("store_index")
                        .map(JsonNode::asBoolean)
                        .orElse(survey.size().rows() >= WORTH_STORING)
                && store.isOpen();
        Optional<Reference.Indexed> stored = keep ? store.find(survey.content(), workers) : Optional.empty();
        if (stored.isPresent()) {
            indexUse = "reused";
            return stored.get();
        }
        Reference.Indexed built = source.index(session, options.normalization(), workers);
        indexUse = keep && Pulse.isRecorded(session, options.context().values().runId()) && store.store(built)
                ? "stored"
                : "built";
        return built;
    }

    /** A replay does not see the rows that won a one-to-one match, so it goes by the record of who has which. */
    private Map<String, String> taken() {
        Map<String, String> holders = new HashMap<>();
        if (options.flag("one_to_one")) {
            long since = session.metadata()
                    .runs()
                    .lastPublishedId(options.context().values().job().name());
            new Copy(session)
                    .out(
                            """
                    SELECT ref_key, coalesce(key_in, '') FROM dq.fuzzy_matches JOIN dq.run_log USING (run_id)
                    WHERE run_id >= %d AND dq_rule_id = %s AND status = 'published'""".formatted(since, Quote.literal(options.ruleId())),
                            2,
                            row -> holders.put(requireNonNull(row[0]), requireNonNull(row[1])));
        }
        return holders;
    }

    /** Returns a table with a row for each match, and one of rank 0 for each row that wanted one and has none. */
    private String match(
            Check check, Input input, Reference.Indexed indexed, Workers workers, Map<String, String> taken) {
        Rulings rulings = Rulings.of(options, input, indexed.keys());
        Matches matches = new Lookup(
                        options.policy(),
                        maxMatches,
                        options.minSimilarity(),
                        options.flag("one_to_one"),
                        rulings.decisions())
                .run(indexed.index(), input.values(), workers);
        IntUnaryOperator count = row -> {
            String holder = matches.count(row) == 0 || taken.isEmpty()
                    ? null
                    : taken.get(indexed.keys().get(matches.reference(row, 0)));
            return holder == null || holder.equals(input.keys().get(row)) ? matches.count(row) : 0;
        };
        RowId rowId = check.scope().stage().rowId();
        String found = options.temporary(
                "matches",
                rowId.definition()
                        + ", rank integer, key_in text, ref_key text, ref_hash bigint, similarity numeric, confidence numeric, "
                        + Results.EXPLANATION);
        new Copy(session).in(found, input.size(), (lines, row) -> {
            int ranks = count.applyAsInt(row);
            if (ranks == 0 && !input.marked().get(row)) {
                lines.raw(input.address(row)).raw("0" + "\t\\N".repeat(8)).end();
            }
            for (int rank = 0; rank < ranks; rank++) {
                int other = matches.reference(row, rank);
                lines.raw(input.address(row))
                        .add(rank + 1L)
                        .add(input.keys().get(row))
                        .add(indexed.keys().get(other))
                        .add(indexed.hashes()[other]);
                lines.raw(Results.fraction(matches.similarity(row, rank)))
                        .raw(Results.fraction(matches.confidence(row, rank)));
                Results.explain(lines, matches.explain(row, rank));
            }
        });
        if (arguments.get("on_no_match").orElseThrow().asText().equals("fail")) {
            options.context()
                    .workspace()
                    .collect("SELECT %s, %d, NULL::text FROM %s WHERE rank = 0"
                            .formatted(rowId.columns(), check.number(), found));
        }

        results = new Results(options);
        boolean masksReference = options.context().values().job().sensitiveColumns().stream()
                .anyMatch(reference.key().column().name()::equalsIgnoreCase);
        results.keep(
                "fuzzy_matches",
                "%s, %s, rank, similarity, confidence, policy_rule, similarities, contributions FROM %s WHERE rank > 0"
                        .formatted(
                                Results.shown("key_in", options.masksKey()),
                                Results.shown("ref_key", masksReference),
                                found));
        results.describe(input, matches.advice());
        if (indexed.keys().size() == 0) {
            results.advise(reference.name() + " has no row with a key, so nothing can match.");
        }
        if (rulings.lapsed() > 0) {
            results.advise("Confirmed matches whose key is not in %s: %,d. See dq.fuzzy_translations."
                    .formatted(reference.name(), rulings.lapsed()));
        }
        int matched = (int) IntStream.range(0, input.size())
                .map(count)
                .filter(ranks -> ranks > 0)
                .count();
        results.count(matched, input.size() - matched, rulings, indexUse);
        return found;
    }

    @Override
    public List<String> record(long runId) {
        return results.record(runId);
    }
}
