--liquibase formatted sql

--changeset sluice:profiles splitStatements:false
CREATE TABLE dq.profiles (
    profile_id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    schema_name    text NOT NULL,
    table_name     text NOT NULL,
    table_owner    text NOT NULL,
    profiled_at    timestamptz NOT NULL DEFAULT now(),
    row_count      bigint NOT NULL,
    column_names   text[] NOT NULL,
    masked_columns text[] NOT NULL,
    figures        jsonb NOT NULL,
    known_values   jsonb NOT NULL
);
CREATE INDEX ON dq.profiles (schema_name, table_name, profile_id);
COMMENT ON TABLE dq.profiles IS 'The latest profiles of each table. A role sees those of the tables that it may read in full.';
COMMENT ON COLUMN dq.profiles.figures IS 'An object per column, as sluice profile --json prints it.';
COMMENT ON COLUMN dq.profiles.known_values IS 'Every value of each column that has few, to tell the next profile what is new.';

-- By name, since loaders drop and create their tables, and by owner, so that taking a name gives nothing away.
ALTER TABLE dq.profiles ENABLE ROW LEVEL SECURITY;
CREATE POLICY follows_table ON dq.profiles USING (EXISTS (
    SELECT FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
    WHERE nspname = schema_name::name AND relname = table_name::name AND pg_get_userbyid(relowner) = table_owner::name
      AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AND NOT row_security_active(c.oid)));
