package sluice.engine.transfer;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.engine.plan.Flags;
import sluice.metadata.Approval;
import sluice.metadata.Job;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Table;
import sluice.sql.TableName;

/** A job's source_file. Its new files are gathered in a temporary table, which then fills the stage as a stage_query would. */
public final class FileSource {
    public static final TableName ROWS = new TableName("pg_temp", "sluice_files");

    /** Where each row came from. */
    public static final List<String> COLUMNS = List.of("dq_source_file", "dq_source_line");

    private final Session session;
    private final Job job;
    private final String pattern;
    private final SourceOptions options;
    private final List<String> notices = new ArrayList<>();
    private final Map<Drop, String> checksums = new HashMap<>();
    private final Map<Drop, Long> loaded = new LinkedHashMap<>();

    private FileSource(Session session, Job job, String pattern) {
        this.session = session;
        this.job = job;
        this.pattern = pattern;
        this.options = SourceOptions.of(job.sourceOptions());
    }

    public static Optional<FileSource> of(Session session, Job job) {
        return Optional.ofNullable(job.sourceFile()).map(pattern -> new FileSource(session, job, pattern));
    }

    /** For planning: the columns alone. They are the stage's, or before the first run those of the first file. */
    public void describe() {
        create(() -> waiting().stream()
                .findFirst()
                .orElseThrow(() -> new Mistake("No new file matches " + pattern + " and " + stage()
                        + " does not exist, so its columns are not known. Add a file, or create the table.")));
    }

    /** For check: what would keep the next run from reading a file. */
    public Optional<String> obstacle() {
        try {
            return waiting().isEmpty() ? Optional.of(nothingNew().getMessage()) : Optional.empty();
        } catch (Mistake mistake) {
            return Optional.of(mistake.getMessage());
        }
    }

    /** For a trial, after describe: the files that wait, or else the rows that the stage last took. */
    public void preview() {
        List<Drop> drops = Drop.folder().isEmpty() ? List.of() : waiting();
        drops.forEach(this::load);
        if (drops.isEmpty()) {
            Table stage = new Catalog(session).require(stage()).table();
            session.execute("INSERT INTO %s (%s) SELECT %2$s FROM %s"
                    .formatted(
                            ROWS.sql(),
                            stage.columns().stream()
                                    .filter(column -> !Flags.ALL.contains(column.name()))
                                    .map(Column::sql)
                                    .collect(joining(", ")),
                            stage.name().sql()));
        }
    }

    /** For a run: reads the new files, once they have settled. Without one the run fails, so that a missing drop is seen. */
    public void read() {
        List<Drop> drops = waiting();
        Instant latest = drops.stream()
                .map(Drop::modified)
                .max(Comparator.naturalOrder())
                .orElseThrow(this::nothingNew);
        long wait = Math.min(
                options.settle().toMillis(),
                options.settle().minus(Duration.between(latest, Instant.now())).toMillis());
        if (wait > 0) {
            // In the server, where a cancellation or the job's timeout can end it.
            session.execute("SELECT pg_sleep(" + wait + " / 1000.0)");
        }
        drops.forEach(Drop::requireUnchanged);
        create(() -> drops.get(0));
        drops.forEach(this::load);
    }

    /** Notes the files in the run's transaction, and returns what is to be said of them. A held run's stay new. */
    public List<String> record(long runId, boolean held) {
        loaded.forEach((drop, rows) -> {
            session.execute("INSERT INTO dq.source_files VALUES (%d, %s, %s, %d, '%s', '%s', %d, %b)"
                    .formatted(
                            runId,
                            Quote.literal(job.name()),
                            Quote.literal(drop.name()),
                            drop.size(),
                            drop.modified(),
                            checksum(drop),
                            rows,
                            !held));
            notices.add("Read " + rows + (rows == 1 ? " row" : " rows") + " from " + drop.name()
                    + (held ? ", which the next run reads again." : "."));
        });
        return notices;
    }

    private TableName stage() {
        return TableName.parse(job.stageTable());
    }

    private void create(Supplier<Drop> first) {
        String columns = new Catalog(session)
                .find(stage())
                .map(stage -> "LIKE " + stage.name().sql() + " INCLUDING DEFAULTS")
                .orElseGet(() -> {
                    Drop drop = first.get();
                    return DataFile.read(
                            drop.path(),
                            drop.name(),
                            options.reading(),
                            notice -> {},
                            file -> new Placement(session, file, options.reading()).definitions());
                });
        session.execute(
                "DROP TABLE IF EXISTS %s CASCADE; CREATE TEMP TABLE %1$s (%s) ON COMMIT DROP; ALTER TABLE %1$s %s, ADD IF NOT EXISTS %s text, ADD IF NOT EXISTS %s bigint"
                        .formatted(
                                ROWS.sql(),
                                columns,
                                Flags.ALL.stream()
                                        .map(flag -> "DROP IF EXISTS " + flag)
                                        .collect(joining(", ")),
                                COLUMNS.get(0),
                                COLUMNS.get(1)));
    }

    private void load(Drop drop) {
        try {
            loaded.put(
                    drop,
                    DataFile.read(
                            drop.path(),
                            drop.name(),
                            options.reading(),
                            notices::add,
                            file -> new Placement(session, file, options.reading())
                                    .copy(new Catalog(session).require(ROWS), stage(), drop.name())));
        } catch (Mistake mistake) {
            drop.requireUnchanged();
            throw new Mistake(mistake.getMessage()
                    + (mistake.getMessage().contains(" --") ? " A job has such options in source_options." : ""));
        }
        if (appends()) {
            leaveOutTakenRows(drop);
        }
        drop.requireUnchanged();
    }

    private boolean appends() {
        return !job.load().isEmpty() && job.load().path("mode").asText("append").equalsIgnoreCase("append");
    }

    /** An append would double the rows of a file that has only been added to. Other loads need the whole file. */
    private void leaveOutTakenRows(Drop drop) {
        record Taken(long run, long size, String checksum, long rows) {}
        String name = Quote.literal(drop.name());
        session.query(
                        "SELECT run_id, size_bytes, sha256, rows_read" + taken() + " AND file_name = " + name
                                + " ORDER BY run_id DESC LIMIT 1",
                        row -> new Taken(row.getLong(1), row.getLong(2), row.getString(3), row.getLong(4)))
                .forEach(earlier -> {
                    if (drop.continues(earlier.size(), earlier.checksum())) {
                        session.execute(
                                "DELETE FROM %1$s WHERE ctid = ANY (ARRAY(SELECT ctid FROM %1$s WHERE dq_source_file = %2$s ORDER BY dq_source_line LIMIT %3$d))"
                                        .formatted(ROWS.sql(), name, earlier.rows()));
                        notices.add(
                                "%s has been added to since run %d. Its first %,d rows were taken then, and are left out."
                                        .formatted(drop.name(), earlier.run(), earlier.rows()));
                    } else {
                        notices.add("Run %d took another %s. This one is taken for a new delivery."
                                .formatted(earlier.run(), drop.name()));
                    }
                });
    }

    private String taken() {
        return " FROM dq.source_files WHERE is_taken AND etl_job_name = ANY (dq.names_of(" + Quote.literal(job.name())
                + "))";
    }

    /** Files that were published together are read again together and by themselves, or they would pass for a new batch. */
    private List<Drop> repeatedAmong(List<Drop> fresh) {
        for (Drop drop : fresh) {
            List<List<String>> batch = session.query(
                    """
        SELECT file_name, sha256, run_id::text FROM dq.source_files WHERE run_id = (
            SELECT max(run_id) FROM dq.source_files JOIN dq.runs USING (run_id, etl_job_name)
            WHERE status = 'published' AND NOT is_taken AND etl_job_name = ANY (dq.names_of(%s)) AND (file_name, sha256) = (%s, '%s'))""".formatted(Quote.literal(job.name()), Quote.literal(drop.name()), checksum(drop)),
                    row -> List.of(row.getString(1), row.getString(2), row.getString(3)));
            List<Drop> again = fresh.stream()
                    .filter(other -> batch.stream()
                            .anyMatch(file -> file.subList(0, 2).equals(List.of(other.name(), checksum(other)))))
                    .toList();
            if (again.size() < batch.size()) {
                throw new Mistake(
                        "%s was published by run %s with other files, and by itself would be loaded twice. Set is_taken to false for all of that run's files, or back to true."
                                .formatted(drop.name(), batch.get(0).get(2)));
            }
            if (!again.isEmpty()) {
                return again;
            }
        }
        return fresh;
    }

    /** The files that the next run takes. */
    private List<Drop> waiting() {
        String taken = taken();
        List<Drop> found = Drop.matching(pattern);
        // Files that have not been touched since they were taken are not read again, not even for a checksum.
        Set<List<Object>> untouched = new HashSet<>(session.query(
                "SELECT file_name, size_bytes, modified_at" + taken + " AND file_name = ANY ("
                        + Quote.array(found.stream().map(Drop::name).toList()) + ")",
                row -> List.<Object>of(
                        row.getString(1),
                        row.getLong(2),
                        row.getObject(3, OffsetDateTime.class).toInstant())));
        List<Drop> fresh = new ArrayList<>();
        for (Drop drop : found) {
            if (untouched.contains(List.<Object>of(drop.name(), drop.size(), drop.modified()))) {
                continue;
            }
            List<String> alike = new ArrayList<>(session.query(
                    "SELECT file_name" + taken + " AND sha256 = '" + checksum(drop) + "' ORDER BY run_id",
                    row -> row.getString(1)));
            fresh.stream()
                    .filter(other -> checksum(other).equals(checksum(drop)))
                    .forEach(other -> alike.add(other.name()));
            if (alike.contains(drop.name())) {
                continue;
            }
            if (alike.isEmpty() || options.takeCopies()) {
                fresh.add(drop);
            } else {
                notices.add("Left out " + drop.name() + ", a copy of " + alike.get(0)
                        + ". Remove it, or set take_copies in source_options.");
            }
        }
        return approvedAmong(repeatedAmong(fresh)).stream()
                .limit(options.onePerRun() ? 1 : Long.MAX_VALUE)
                .toList();
    }

    /** An approval is for one batch, so its files go by themselves, even if more have arrived since. */
    private List<Drop> approvedAmong(List<Drop> fresh) {
        if (fresh.size() > 1 && session.ask("has_table_privilege('dq.run_approvals', 'SELECT')")) {
            for (Approval approval : session.metadata().approvals().pending(job.name())) {
                List<String> sums = session.query(
                        "SELECT sha256 FROM dq.source_files WHERE run_id = " + approval.runId(),
                        row -> row.getString(1));
                List<Drop> approved = fresh.stream()
                        .filter(drop -> sums.contains(checksum(drop)))
                        .toList();
                if (!sums.isEmpty() && approved.size() == sums.size()) {
                    return approved;
                }
            }
        }
        return fresh;
    }

    private String checksum(Drop drop) {
        return checksums.computeIfAbsent(drop, Drop::checksum);
    }

    private Mistake nothingNew() {
        return new Mistake(Stream.concat(
                        Stream.of("No new file matches " + pattern
                                + ", so a run has nothing to load. dq.source_files lists those taken."),
                        notices.stream())
                .collect(joining(" ")));
    }
}
