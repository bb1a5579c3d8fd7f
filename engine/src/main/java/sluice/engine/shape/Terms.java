package sluice.engine.shape;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import sluice.engine.db.Scripts;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Stage;
import sluice.sql.Cell;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/** The rules that count words and phrases in the text of the rows that pass. */
final class Terms {
    private Terms() {}

    static Routing extraction(Procedure.Context context) {
        String stopWords = context.text("language") + "_stem";
        if (!context.text("language").equals("none")
                && !context.workspace()
                        .session()
                        .ask("EXISTS (SELECT FROM pg_ts_dict WHERE dictname = " + Quote.literal(stopWords) + ")")) {
            throw new Mistake(
                    "Parameter language must be none, or one that PostgreSQL has stop words for, such as english.");
        }
        Stream<String> listed = context.arguments().get("exclude").stream()
                .map(terms -> "SELECT unnest("
                        + Quote.array(terms.valueStream().map(JsonNode::asText).toList()) + "::text[])");
        String excluded = Stream.concat(
                        listed, context.has("ref_table") ? Stream.of(referenceTerms(context)) : Stream.empty())
                .reduce((one, other) -> one + " UNION ALL " + other)
                .orElse("SELECT ''");
        return counting(
                context,
                "term-extraction",
                false,
                context.text("max_words"),
                context.text("min_frequency"),
                context.text("language").equals("none")
                        ? "false"
                        : "ts_lexize(" + Quote.literal("pg_catalog." + stopWords) + ", word) = '{}'",
                "SELECT array_to_string(dq.words(%s), ' ') FROM (%s) AS listed (term)"
                        .formatted(folded(context, "term"), excluded));
    }

    static Routing lookup(Procedure.Context context) {
        String terms = referenceTerms(context);
        String key = context.cell("key").column().sql();
        if (List.of("term", "frequency").contains(context.cell("key").column().name())) {
            throw new Mistake(
                    "The key cannot be called term or frequency, as the output has those columns. Copy it to another.");
        }
        return counting(context, "term-lookup", true, context.cell("key").sql(), key, folded(context, "term"), terms);
    }

    /** The script gets the text, the passing rows, and then the rest. */
    private static Routing counting(Procedure.Context context, String script, boolean additive, String... rest) {
        return new Routing(
                context,
                Optional.empty(),
                rows -> List.of(rows.to(
                        context.text("table"),
                        passed -> Scripts.read(
                                Terms.class,
                                script,
                                ArrayUtils.insert(0, rest, folded(context, text(context, rows)), rows.rows(passed))),
                        additive)));
    }

    private static String text(Procedure.Context context, Routing.Selection rows) {
        Stage stage = rows.plan().stage();
        return stage.cell(stage.table().column(context.cell("column").column().name()))
                .text();
    }

    private static String referenceTerms(Procedure.Context context) {
        if (!context.has("ref_column")) {
            throw new Mistake("Parameter ref_column is missing. Add it to rule_params.");
        }
        Cell term = context.cell("ref_column");
        return "SELECT %s FROM %s AS %s"
                .formatted(
                        term.text(),
                        context.arguments().tables().iterator().next().name().sql(),
                        Quote.identifier(term.alias()));
    }

    private static String folded(Procedure.Context context, String text) {
        return (context.text("case_sensitive").equals("true") ? text : "dq.lower_case(" + text + ")")
                + " COLLATE \"C\"";
    }
}
