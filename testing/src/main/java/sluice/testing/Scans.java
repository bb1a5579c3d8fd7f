package sluice.testing;

/** How a query read a table, by the server's own counters. */
public record Scans(long sequential, long byIndex, long rowsRead) {

    public static Scans of(Psql psql, String table, Runnable query) {
        // Parallel workers keep counters of their own.
        psql.execute("BEGIN; SET LOCAL max_parallel_workers_per_gather = 0");
        try {
            Scans before = soFar(psql, table);
            query.run();
            Scans after = soFar(psql, table);
            return new Scans(
                    after.sequential - before.sequential,
                    after.byIndex - before.byIndex,
                    after.rowsRead - before.rowsRead);
        } finally {
            psql.execute("ROLLBACK");
        }
    }

    private static Scans soFar(Psql psql, String table) {
        String[] counts = psql.value("SELECT seq_scan, idx_scan, seq_tup_read + idx_tup_fetch"
                        + " FROM pg_stat_xact_user_tables WHERE relid = " + Psql.quote(table) + "::regclass")
                .split("\\|", -1);
        return new Scans(Long.parseLong(counts[0]), Long.parseLong(counts[1]), Long.parseLong(counts[2]));
    }
}
