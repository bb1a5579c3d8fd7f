package sluice.engine.seal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Session;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/** Purges closed rejects once they are old enough. */
public record Retention(Session session) {

    /** @param suspect rejects that were due, and stay because they are not as they were sealed */
    public record Purged(long rows, long suspect) {

        public Optional<String> warning() {
            return Optional.of(
                            suspect
                                    + " of the rejects that were due stay, as they do not match their seals. Run: sluice verify")
                    .filter(text -> suspect > 0);
        }
    }

    /** Applies the job's reject_retention, and returns what the DBA should be told. A refusal does not undo the run. */
    public List<String> afterRun(String job, long runId) {
        List<String> notices = new ArrayList<>();
        retention(job)
                .flatMap(age -> session.attempt(() ->
                        purge(job, age, Long.toString(runId), false).warning().ifPresent(notices::add)))
                .ifPresent(error -> notices.add("Old rejects were not purged: " + error.textWithoutValues()));
        return notices;
    }

    /** Empty if the job keeps all its rejects and no age is given. */
    public Optional<Purged> purge(String job, @Nullable String olderThan, boolean dryRun) {
        if (olderThan != null) {
            requireAge(olderThan);
        }
        return Optional.ofNullable(olderThan).or(() -> retention(job)).map(age -> purge(job, age, "NULL", dryRun));
    }

    private void requireAge(String age) {
        Mistake mistake =
                new Mistake("--older-than takes an interval with its unit, such as '90 days', not " + age + ".");
        // PostgreSQL reads a bare number as seconds, which would purge nearly everything.
        if (age.chars().noneMatch(Character::isLetter)) {
            throw mistake;
        }
        Runnable read = () -> {
            if (session.ask("now() - " + Quote.literal(age) + "::interval > now()")) {
                throw mistake;
            }
        };
        if (session.attempt(read).isPresent()) {
            throw mistake;
        }
    }

    private Optional<String> retention(String job) {
        return session
                .query(
                        "SELECT reject_retention::text FROM dq.etl_rt_daily_jobs"
                                + " WHERE reject_retention IS NOT NULL AND etl_job_name = " + Quote.literal(job),
                        row -> row.getString(1))
                .stream()
                .findFirst();
    }

    private Purged purge(String job, String age, String byRun, boolean dryRun) {
        return session.one(
                "SELECT * FROM dq.purge_rejects(%s, %s, %s, %s)"
                        .formatted(Quote.literal(job), Quote.literal(age), byRun, dryRun),
                row -> new Purged(row.getLong(1), row.getLong(2)));
    }
}
