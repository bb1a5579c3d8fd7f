package sluice.engine.knowledge;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.metadata.Json;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Spelling;
import sluice.sql.SqlText;
import sluice.sql.TableName;

/**
 * All that is known of one domain at one moment, its reference data included.
 *
 * @param refusals pairs of a value and what it is not
 * @param fingerprint changes with anything that could change a verdict, which the version does not for reference data
 */
record Domain(
        String name,
        long version,
        @Nullable SqlText validIf,
        @Nullable String format,
        double correctAt,
        double suggestAt,
        List<Domain> parts,
        List<Entry> entries,
        Map<String, String> terms,
        Set<List<String>> refusals,
        String fingerprint) {
    /** Raise it with any change to how values are judged, so that cached verdicts lapse. */
    private static final int METHOD = 1;

    record Entry(String value, @Nullable String correctedTo, boolean invalid) {}

    static String join(List<? extends @Nullable String> parts) {
        return parts.stream().map(part -> part == null ? "" : part).collect(joining(" | "));
    }

    static List<String> split(String composite) {
        return Stream.of(composite.split("\\|", -1)).map(String::strip).toList();
    }

    static Domain read(Session session, String name) {
        return read(session, name, false);
    }

    static JsonNode definition(Session session, String name) {
        return session
                .query(
                        "SELECT to_jsonb(d) FROM dq.etl_dq_domain d WHERE domain_name = " + Quote.literal(name),
                        row -> Json.parse(row.getString(1)))
                .stream()
                .findFirst()
                .orElseThrow(() -> new Mistake("There is no domain " + name + " in dq.etl_dq_domain."
                        + Spelling.didYouMean(
                                name,
                                session.query("SELECT domain_name FROM dq.etl_dq_domain", row -> row.getString(1)))));
    }

    private static Domain read(Session session, String name, boolean asPart) {
        JsonNode definition = definition(session, name);
        if (asPart && definition.hasNonNull("parts")) {
            throw new Mistake("Domain " + name + " is composite, and so cannot be a part of another.");
        }
        List<Domain> parts = definition
                .path("parts")
                .valueStream()
                .map(part -> read(session, part.asText(), true))
                .toList();
        MessageDigest digest = sha256();
        Consumer<Object> note = item -> digest.update((item + "\0").getBytes(StandardCharsets.UTF_8));
        note.accept(METHOD + " " + definition);
        parts.forEach(part -> note.accept(part.fingerprint()));

        List<Entry> entries = new ArrayList<>();
        Map<String, String> terms = new LinkedHashMap<>();
        Set<List<String>> refusals = new HashSet<>();
        long[] version = {0};
        long[] bytes = {0};
        Consumer<List<List<String>>> take = rows -> {
            for (List<String> row : rows) {
                bytes[0] += row.get(1).length();
                row.forEach(note);
                switch (row.get(0)) {
                    case "version" -> version[0] = Long.parseLong(row.get(1));
                    case "term" -> terms.put(row.get(1), row.get(2));
                    case "refusal" -> refusals.add(row.subList(1, 3));
                    default ->
                        entries.add(new Entry(
                                row.get(1),
                                row.get(2).isEmpty() ? null : row.get(2),
                                row.get(0).equals("invalid")));
                }
            }
            Batches.requireHeap("Domain " + name, entries.size(), bytes[0]);
        };
        String query = Scripts.read(
                Domain.class, "domain", Quote.literal(name), reference(session, name, definition, parts.size()));
        session.attempt(() -> session.inBatches(
                        query, row -> List.of(row.getString(1), row.getString(2), row.getString(3)), take))
                .ifPresent(error -> {
                    throw new Mistake("Domain " + name + " cannot be read: " + error.textWithoutValues());
                });
        return new Domain(
                name,
                version[0],
                definition.hasNonNull("valid_if")
                        ? SqlText.condition(
                                "valid_if of domain " + name,
                                definition.path("valid_if").asText())
                        : null,
                definition.path("output_format").textValue(),
                definition.path("correct_at").asDouble(),
                definition.path("suggest_at").asDouble(),
                parts,
                entries,
                terms,
                refusals,
                HexFormat.of().formatHex(digest.digest()));
    }

    /** A query for (value, corrected_to). */
    private static String reference(Session session, String name, JsonNode definition, int parts) {
        if (!definition.hasNonNull("reference_query")) {
            return "SELECT '', '' WHERE false";
        }
        SqlText text = SqlText.parse(
                "reference_query of domain " + name,
                definition.path("reference_query").asText());
        String from = text.startsWith("select", "with", "values", "table")
                        || text.at(0).is("(")
                ? text.bracketed()
                : TableName.parse(text.sql().strip()).sql();
        List<Integer> width = new ArrayList<>();
        session.attempt(() -> width.add(session.one(
                        "SELECT dq_reference.* FROM (SELECT) AS dq_one LEFT JOIN (SELECT * FROM " + from
                                + " AS dq_reference LIMIT 0) AS dq_reference ON true",
                        row -> row.getMetaData().getColumnCount())))
                .ifPresent(error -> {
                    throw new Mistake(
                            "The reference_query of domain " + name + " cannot run: " + error.textWithoutValues());
                });
        int columns = width.get(0);
        if (parts > 0 ? columns != parts : columns < 1 || columns > 2) {
            throw new Mistake("The reference_query of domain %s gives %d columns. It must give %s."
                    .formatted(
                            name,
                            columns,
                            parts > 0 ? "one for each part" : "the value and, if you like, its correction"));
        }
        List<String> names = IntStream.range(0, columns).mapToObj(i -> "c" + i).toList();
        List<String> texts =
                names.stream().map(column -> column + "::text COLLATE \"C\"").toList();
        return "SELECT %s, %s FROM %s AS dq_reference (%s)"
                .formatted(
                        parts > 0 ? String.join(" || ' | ' || ", texts) : texts.get(0),
                        parts == 0 && columns == 2 ? texts.get(1) : "NULL",
                        from,
                        String.join(", ", names));
    }

    /** The domain's rule and its parts' rules, as conditions on a JSON array called dq_parts. */
    List<String> conditions() {
        List<String> conditions = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            SqlText rule = parts.get(i).validIf();
            if (rule != null) {
                conditions.add("(SELECT %s FROM (SELECT dq_parts ->> %d AS value) AS dq_part WHERE btrim(value) <> '')"
                        .formatted(rule.bracketed(), i));
            }
        }
        if (validIf != null) {
            String names = parts.isEmpty()
                    ? "dq_parts ->> 0 AS value"
                    : IntStream.range(0, parts.size())
                            .mapToObj(i -> "dq_parts ->> " + i + " AS "
                                    + Quote.identifier(parts.get(i).name()))
                            .collect(joining(", "));
            conditions.add("(SELECT %s FROM (SELECT %s) AS dq_part)".formatted(validIf.bracketed(), names));
        }
        return conditions;
    }

    void requireRulesRun(Session session) {
        for (String condition : conditions()) {
            session.attempt(() -> session.execute(
                            "SELECT FROM (SELECT NULL::jsonb AS dq_parts) AS dq_value WHERE " + condition + " LIMIT 0"))
                    .ifPresent(error -> {
                        throw new Mistake("A valid_if of domain " + name + " cannot run: " + error.fullText());
                    });
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
