package sluice.engine.knowledge;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.metadata.Json;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** What stewards and authors do with the knowledge base. Answers go through the functions that they call in psql. */
public record KnowledgeBase(Engine engine) {
    /** Pending suggestions: those with these IDs or, without IDs, those of a domain from a confidence upwards. */
    public record Choice(
            List<Long> ids,
            @Nullable String domain,
            @Nullable Double minConfidence) {
        private String sql(Session session) {
            if (ids.isEmpty() == (domain == null) || (domain == null) != (minConfidence == null)) {
                throw new Mistake("Give either suggestions' IDs, or both --domain and --min-confidence.");
            } else if (minConfidence != null && !(minConfidence >= 0 && minConfidence <= 1)) {
                throw new Mistake("--min-confidence must be from 0 to 1.");
            }
            return domain == null
                    ? Quote.numbers(ids)
                    : "ARRAY(SELECT suggestion_id FROM dq.pending_values WHERE %s AND coalesce(confidence, 0) >= %s::real)"
                            .formatted(of(session, domain), minConfidence);
        }
    }

    public List<Map<String, String>> domains() {
        return committing(session -> session.query("""
                SELECT domain_name AS domain, version,
                       (SELECT count(*) FROM dq.etl_dq_domain_value known WHERE known.domain_name = own.domain_name) AS "values",
                       coalesce(description, '') AS description
                FROM dq.etl_dq_domain own JOIN dq.domain_versions USING (domain_name) ORDER BY 1""", Session::asText));
    }

    /** The commonest first. */
    public List<Map<String, String>> pending(@Nullable String domain, int limit) {
        return committing(session -> session.query(
                """
                SELECT suggestion_id AS id, domain_name AS domain, value, coalesce(suggested, '(itself)') AS suggested,
                       coalesce(round(confidence::numeric, 2), 0) AS confidence, row_count AS "rows", reason
                FROM dq.pending_values WHERE %s ORDER BY row_count DESC, suggestion_id LIMIT %d""".formatted(domain == null ? "true" : of(session, domain), Math.max(1, limit)), Session::asText));
    }

    /** @param correctTo what the values are forms of, in place of what was suggested */
    public long approve(Choice choice, @Nullable String correctTo) {
        return answer("approve_values", choice, correctTo == null ? "NULL" : Quote.literal(correctTo));
    }

    public long refuse(Choice choice, boolean invalid) {
        return answer("refuse_values", choice, Boolean.toString(invalid));
    }

    /** Creates the domain if it is missing. Returns the number of proposals. */
    public long discover(String domain, String table, String column) {
        return committing(session -> {
            if (!session.ask(
                    "EXISTS (SELECT FROM dq.etl_dq_domain WHERE domain_name = " + Quote.literal(domain) + ")")) {
                session.execute("INSERT INTO dq.etl_dq_domain (domain_name) VALUES (" + Quote.literal(domain) + ")");
            }
            return new Discovery(session, domain).propose(TableName.parse(table), column);
        });
    }

    /** An array of domains as {@link #store} takes it: those named, or all but the default ones. */
    public JsonNode export(List<String> names) {
        return committing(session -> {
            names.forEach(name -> Domain.definition(session, name));
            return session.one(
                    Scripts.read(KnowledgeBase.class, "export", Quote.array(names)),
                    row -> Json.parse(row.getString(1)));
        });
    }

    /**
     * Stores domains, all or none. Each has the columns of dq.etl_dq_domain, and its other tables' rows under values,
     * terms and refusals. Returns a line about each.
     *
     * @param prune whether to remove from these domains what is not given
     */
    public List<String> store(JsonNode domains, boolean prune) {
        return committing(session -> {
            store(session, domains, prune);
            return domains.valueStream()
                    .map(given -> {
                        Domain domain =
                                Domain.read(session, given.path("domain_name").asText());
                        domain.requireRulesRun(session);
                        // It refuses cycles and misshapen composites.
                        new Cleanser(domain).hasValues();
                        return session.one(
                                Scripts.read(KnowledgeBase.class, "changed-now", Quote.literal(domain.name())),
                                row -> row.getString(1));
                    })
                    .toList();
        });
    }

    static void store(Session session, JsonNode domains, boolean prune) {
        session.execute("CREATE TEMP TABLE sluice_domains (given jsonb) ON COMMIT DROP");
        Batches.send(session, "INSERT INTO pg_temp.sluice_domains SELECT jsonb_array_elements(?::jsonb)", domains);
        session.execute(Scripts.read(KnowledgeBase.class, "store", Boolean.toString(prune)));
    }

    private long answer(String function, Choice choice, String argument) {
        return committing(session -> session.one(
                "SELECT dq.%s(%s, %s)".formatted(function, choice.sql(session), argument), row -> row.getLong(1)));
    }

    private static String of(Session session, String domain) {
        Domain.definition(session, domain);
        return "domain_name = " + Quote.literal(domain);
    }

    private <T> T committing(Function<Session, T> action) {
        try (Session session = Session.begin(engine.database())) {
            Engine.requireInstalled(session);
            T result = action.apply(session);
            session.commit();
            return result;
        }
    }
}
