package sluice.engine.seal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.sql.BuiltIn;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/** Compares the database with its seals. It only reads, and each of its statements is a whole check in one snapshot. */
public final class Verifier {
    private static final int MOST_PROBLEMS = 100;
    private static final Pattern FUNCTION =
            Pattern.compile("REPLACE FUNCTION dq\\.(\\w+)\\(.*?\\$\\$(.*?)\\$\\$", Pattern.DOTALL);

    private final Session session;
    private final String scope;
    private final List<Verification.Problem> problems = new ArrayList<>();
    private long problemCount;

    private Verifier(Session session, @Nullable String job, @Nullable Long runId) {
        this.session = session;
        this.scope = (job == null ? "NULL" : Quote.literal(job)) + ", " + runId;
    }

    /** The chain is checked as a whole, whatever the job and run. */
    public static Verification verify(
            DataSource database, @Nullable String job, @Nullable Long runId, @Nullable String anchor) {
        if (anchor != null && !anchor.matches("\\p{XDigit}{64}")) {
            throw new Mistake("--anchor takes the 64 hexadecimal digits of a hash that verify or run --json printed.");
        }
        try (Session session = Session.begin(database)) {
            session.execute("SET TRANSACTION READ ONLY; SET LOCAL search_path = pg_catalog, pg_temp");
            Engine.requireInstalled(session);
            Verifier verifier = new Verifier(session, job, runId);
            // A job that has been deleted still has its runs.
            if (!session.ask("EXISTS (SELECT FROM dq.runs_to_verify(" + verifier.scope + "))")) {
                if (job != null) {
                    Engine.job(session, job);
                }
                if (runId != null) {
                    throw new Mistake(
                            "There is no run " + runId + (job == null ? "" : " of job " + job) + ". See dq.runs.");
                }
            }
            return verifier.verify(anchor);
        }
    }

    private Verification verify(@Nullable String anchor) {
        // Read first, so that everything up to it is checked.
        String head = session.one(
                "SELECT coalesce((SELECT encode(hash, 'hex') FROM dq.seal_head), '')", row -> row.getString(1));
        long[] runs = session.one(
                Scripts.read(Verifier.class, "count-runs", scope), row -> new long[] {row.getLong(1), row.getLong(2)});
        checkFunctions();
        if (anchor != null
                && !session.ask("EXISTS (SELECT FROM dq.seal_chain WHERE hash = decode('" + anchor + "', 'hex'))")) {
            add("dq.seal_chain", "anchor " + anchor, "is not in the chain");
        }
        collect("dq.chain_problems()");
        collect("dq.record_problems(" + scope + ")");
        collect("(" + Scripts.read(Verifier.class, "dropped-tables", scope) + ")");
        List<String> tables = new ArrayList<>();
        List<String> unreadable = new ArrayList<>();
        for (String table :
                session.query(Scripts.read(Verifier.class, "reject-tables", scope), row -> row.getString(1))) {
            (checkTable(table) ? tables : unreadable).add(table);
        }
        return new Verification(problems, problemCount, tables, unreadable, runs[0], runs[1], head);
    }

    /** The checks run in the database, whose owner could otherwise make them find nothing. */
    private void checkFunctions() {
        BuiltIn.functions().stream()
                .filter(script -> script.matches("(?s).*FUNCTION dq\\.(hash_text|seal_run|chain_problems)\\(.*"))
                .flatMap(script -> FUNCTION.matcher(script).results())
                .filter(function -> !session.query(
                                "SELECT prosrc FROM pg_proc WHERE pronamespace = 'dq'::regnamespace AND proname = '"
                                        + function.group(1) + "'",
                                row -> row.getString(1))
                        .equals(List.of(function.group(2))))
                .forEach(function ->
                        add("dq." + function.group(1), "", "is not the function that sluice init installs"));
    }

    /** Returns false if the table cannot be read. Its lock goes with the rehearsal. */
    private boolean checkTable(String table) {
        Optional<DatabaseError> error = session.rehearse(() -> session.attempt(() -> {
            // A run that widens a column rewrites the table, which then looks empty to a snapshot from before the lock.
            session.execute("SELECT FROM " + table + " LIMIT 0");
            collect("dq.table_problems(" + Quote.literal(table) + ", " + scope + ")");
        }));
        error.filter(refusal -> !refusal.isAny("42501"))
                .ifPresent(broken -> add(table, "", "is no longer a reject table: " + broken.textWithoutValues()));
        return error.filter(refusal -> refusal.isAny("42501")).isEmpty();
    }

    private void collect(String source) {
        List<Long> totals =
                session.query("SELECT *, count(*) OVER () FROM " + source + " found LIMIT " + MOST_PROBLEMS, row -> {
                    keep(new Verification.Problem(
                            row.getString(1), row.getObject(2, Long.class), row.getString(3), row.getString(4)));
                    return row.getLong(5);
                });
        problemCount += totals.isEmpty() ? 0 : totals.get(0);
    }

    private void add(String place, String item, String problem) {
        keep(new Verification.Problem(place, null, item, problem));
        problemCount++;
    }

    private void keep(Verification.Problem problem) {
        if (problems.size() < MOST_PROBLEMS) {
            problems.add(problem);
        }
    }
}
