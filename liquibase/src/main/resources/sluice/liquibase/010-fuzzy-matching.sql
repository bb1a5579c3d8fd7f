--liquibase formatted sql

--changeset sluice:fuzzy-matching splitStatements:false
CREATE TABLE dq.fuzzy_statistics (
    run_id            bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    dq_rule_id        text NOT NULL,
    column_names      text[] NOT NULL,
    rows_matched      integer NOT NULL,
    rows_unmatched    integer NOT NULL,
    clusters          integer,
    smallest_cluster  integer,
    mean_cluster      numeric,
    largest_cluster   integer,
    decisions_applied integer NOT NULL,
    index_use         text CHECK (index_use IN ('built', 'stored', 'reused')),
    advice            text[] NOT NULL,
    PRIMARY KEY (dq_rule_id, run_id)
);
COMMENT ON TABLE dq.fuzzy_statistics IS 'A row per run and fuzzy rule. A lookup has index_use, and a de-dupe has clusters.';

-- A run may add a million rows to these, so they have no foreign key, no row trigger and no B-tree.
CREATE TABLE dq.fuzzy_groups (
    run_id        bigint NOT NULL,
    dq_rule_id    text NOT NULL,
    key_in        text,
    key_out       text,
    score         numeric NOT NULL,
    policy_rule   text,
    similarities  smallint[],
    contributions smallint[]
);
COMMENT ON TABLE dq.fuzzy_groups IS 'A row per member of a group that Fuzzy_De_Dupe found. key_out names its survivor. The arrays, in hundredths, are spelt out by dq.fuzzy_explanations.';

CREATE TABLE dq.fuzzy_matches (
    run_id        bigint NOT NULL,
    dq_rule_id    text NOT NULL,
    key_in        text,
    ref_key       text NOT NULL,
    rank          integer NOT NULL,
    similarity    numeric NOT NULL,
    confidence    numeric NOT NULL,
    policy_rule   text,
    similarities  smallint[],
    contributions smallint[]
);
COMMENT ON TABLE dq.fuzzy_matches IS 'A row per match that Fuzzy_Lookup found. Rank 1 is the best. The arrays, in hundredths, are spelt out by dq.fuzzy_explanations.';

CREATE TABLE dq.fuzzy_fingerprints (
    run_id       bigint NOT NULL,
    dq_rule_id   text NOT NULL,
    keys         text[] NOT NULL,
    fingerprints bigint[] NOT NULL
);
ALTER TABLE dq.fuzzy_fingerprints ALTER keys SET STORAGE EXTERNAL, ALTER fingerprints SET STORAGE EXTERNAL;
COMMENT ON TABLE dq.fuzzy_fingerprints IS 'A hash of the matched values of each row that a run read, so that a decision can outlast the row''s key.';

DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY '{fuzzy_groups,fuzzy_matches,fuzzy_fingerprints,fuzzy_statistics}'::text[] LOOP
        EXECUTE format($sql$
            CREATE INDEX ON dq.%1$I USING brin (run_id) WITH (autosummarize = on);
            ALTER TABLE dq.%1$I ENABLE ROW LEVEL SECURITY;
            CREATE POLICY read_by_grant ON dq.%1$I FOR SELECT USING (true);
            CREATE POLICY written_by_the_run ON dq.%1$I FOR INSERT WITH CHECK (run_id = (
                SELECT max(run.run_id) FROM dq.run_log run WHERE transaction_id = pg_current_xact_id()::text::bigint))$sql$, name);
    END LOOP;
END $$;

CREATE TABLE dq.fuzzy_decisions (
    decision_id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    dq_rule_id        text NOT NULL,
    run_id            bigint NOT NULL,
    key_in            text NOT NULL,
    other_key         text NOT NULL,
    verdict           text NOT NULL CHECK (verdict IN ('same', 'not_same', 'forget')),
    reason            text NOT NULL,
    decided_by        text NOT NULL DEFAULT session_user,
    decided_at        timestamptz NOT NULL DEFAULT clock_timestamp(),
    fingerprint       bigint NOT NULL,
    other_fingerprint bigint
);
CREATE INDEX fuzzy_decisions_by_rule ON dq.fuzzy_decisions (dq_rule_id);
COMMENT ON TABLE dq.fuzzy_decisions IS 'Every decision of a steward on a pair. For a lookup, other_key is the reference''s and has no fingerprint.';

-- No unique key, so that no run ever waits for another.
CREATE TABLE dq.fuzzy_indexes (
    ref_table  regclass NOT NULL,
    definition text NOT NULL,
    content    text NOT NULL,
    part       integer NOT NULL,
    bytes      bytea NOT NULL,
    built_by   name NOT NULL DEFAULT current_user,
    built_at   timestamptz NOT NULL DEFAULT now()
);
ALTER TABLE dq.fuzzy_indexes ALTER bytes SET STORAGE EXTERNAL, ENABLE ROW LEVEL SECURITY;
-- A view or a policy may show each role other rows, and an index decides verdicts, so no role uses another's.
CREATE POLICY follows_reference ON dq.fuzzy_indexes
USING (built_by = current_user AND has_table_privilege(ref_table, 'SELECT') IS NOT FALSE);
COMMENT ON TABLE dq.fuzzy_indexes IS 'Fuzzy_Lookup''s stored indexes, which hold reference values. Deleting one only costs its rebuilding.';
