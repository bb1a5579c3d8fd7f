--liquibase formatted sql

--changeset sluice:jobs-and-rules splitStatements:false
CREATE TABLE dq.schema_version (version integer PRIMARY KEY);
COMMENT ON TABLE dq.schema_version IS 'One row: the version that sluice init last installed.';

CREATE TABLE dq.etl_rt_daily_jobs (
    etl_job_name        text PRIMARY KEY CONSTRAINT job_name_is_not_blank CHECK (btrim(etl_job_name) <> ''),
    stage_table_name    text NOT NULL
        CONSTRAINT stage_is_a_table_name CHECK (cardinality(parse_ident(stage_table_name)) <= 2),
    app_group_name      text NOT NULL DEFAULT 'default',
    is_active           boolean NOT NULL DEFAULT true,
    dq_stage_table_name text
        CONSTRAINT dq_stage_is_a_table_name CHECK (cardinality(parse_ident(dq_stage_table_name)) <= 2),
    reject_table_name   text
        CONSTRAINT reject_is_a_table_name CHECK (cardinality(parse_ident(reject_table_name)) <= 2),
    job_params          jsonb DEFAULT '{}' CONSTRAINT job_params_is_an_object CHECK (jsonb_typeof(job_params) = 'object'),
    max_reject_percent  numeric CONSTRAINT max_reject_percent_is_0_to_100 CHECK (max_reject_percent BETWEEN 0 AND 100),
    allow_empty         boolean NOT NULL DEFAULT false,
    flag_stage          boolean NOT NULL DEFAULT true,
    cron_expression     text,
    -- PostgreSQL would read a bare offset such as +05:00 with its sign reversed.
    time_zone           text NOT NULL DEFAULT 'UTC'
        CONSTRAINT time_zone_is_a_name_like_europe_paris
        CHECK (time_zone ~ '^(UTC|GMT|[A-Za-z]+/.+)$' AND (timestamptz '2000-01-01 00:00Z' AT TIME ZONE time_zone) IS NOT NULL),
    depends_on          text[] DEFAULT '{}',
    load_params         jsonb CONSTRAINT load_params_names_a_table CHECK (load_params = '{}' OR load_params ->> 'table' IS NOT NULL OR load_params IS NULL),
    is_paused           boolean NOT NULL DEFAULT false,
    timeout             interval CONSTRAINT timeout_is_positive CHECK (timeout > '0'),
    max_retries         integer NOT NULL DEFAULT 3 CONSTRAINT max_retries_is_0_to_20 CHECK (max_retries BETWEEN 0 AND 20),
    retry_delay         interval NOT NULL DEFAULT '10 seconds' CONSTRAINT retry_delay_is_positive CHECK (retry_delay > '0'),
    overdue_after       interval NOT NULL DEFAULT '1 hour' CONSTRAINT overdue_after_is_positive CHECK (overdue_after > '0'),
    last_run_id         bigint,
    last_status         text,
    last_started_at     timestamptz,
    last_finished_at    timestamptz
);
COMMENT ON TABLE dq.etl_rt_daily_jobs IS 'A row per job. A job applies the rules of its stage table and routes the rows.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.etl_job_name IS 'The name to give to sluice run.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.stage_table_name IS 'The table to check, written as in SQL: stage.orders or "Stage"."Orders".';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.app_group_name IS 'The module the job belongs to, for sluice run --group.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.is_active IS 'An inactive job does not run.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.dq_stage_table_name IS 'The good rows replace this table''s content. NULL means <stage>_dq.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.reject_table_name IS 'The bad rows are added to this table. NULL means <stage>_reject.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.job_params IS 'Values for {{name}} in rules, used when neither --param nor rule_params gives one.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.max_reject_percent IS 'The run is held when more than this share of rows is rejected. NULL means no limit.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.allow_empty IS 'Whether to publish when no row passes, which empties the DQ-stage table.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.flag_stage IS 'Whether to write dq_rule_id, dq_warning_id and is_duplicate on the stage. False leaves it untouched.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.cron_expression IS 'When the job is due: five-field Unix cron, or Quartz cron.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.time_zone IS 'The zone of the schedule, of run_date and of current_date in rules, such as Europe/Paris.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.depends_on IS 'Jobs that run first. This one is held unless the latest run of each has published.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.load_params IS 'The warehouse load, such as {"table": "dw.orders", "mode": "upsert", "keys": ["order_id"]}. Modes: append, replace, upsert, scd2.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.is_paused IS 'The scheduler does not start a paused job. sluice run still does.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.timeout IS 'A run that takes longer is cancelled, and fails. NULL means no limit.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.max_retries IS 'How often the scheduler tries again after a transient fault.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.retry_delay IS 'The wait before the first retry. It doubles each time.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.overdue_after IS 'A job is overdue when it has not finished this long after it was due.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.last_run_id IS 'Written by each run. See dq.runs.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.last_status IS 'Written by each run: running, published, held or failed.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.last_started_at IS 'Written by each run.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.last_finished_at IS 'Written by each run.';

CREATE TABLE dq.etl_dq_rule_type (
    dq_rule_type text PRIMARY KEY CONSTRAINT type_name_is_one_word CHECK (dq_rule_type ~ '^[A-Za-z][A-Za-z0-9_]*$'),
    kind         text NOT NULL DEFAULT 'row'
        CONSTRAINT kind_is_row_set_or_batch CHECK (kind IN ('row', 'set', 'batch') OR is_built_in),
    template     text,
    parameters   jsonb NOT NULL DEFAULT '{}' CONSTRAINT parameters_is_an_object CHECK (jsonb_typeof(parameters) = 'object'),
    message      text,
    description  text,
    dimension    text,
    examples     jsonb NOT NULL DEFAULT '[]' CONSTRAINT examples_is_a_list CHECK (jsonb_typeof(examples) = 'array'),
    is_built_in  boolean NOT NULL DEFAULT false,
    CONSTRAINT own_type_has_a_template CHECK (is_built_in OR template IS NOT NULL)
);
CREATE UNIQUE INDEX rule_type_name_ignores_case ON dq.etl_dq_rule_type (lower(dq_rule_type));
COMMENT ON TABLE dq.etl_dq_rule_type IS 'The catalogue of rule types. Add your own with an INSERT.';
COMMENT ON COLUMN dq.etl_dq_rule_type.dq_rule_type IS 'The name that rules use, in any letter case.';
COMMENT ON COLUMN dq.etl_dq_rule_type.kind IS 'What the template is. row: a condition, true for a bad row. set: a query giving the bad rows. batch: a query giving true for a bad batch.';
COMMENT ON COLUMN dq.etl_dq_rule_type.template IS 'SQL as a Mustache template over the parameters. NULL when the rule''s dq_rule is the SQL.';
COMMENT ON COLUMN dq.etl_dq_rule_type.parameters IS 'The keys of rule_params and their types, such as {"column": "column", "limit": {"type": "number", "default": 10}}.';
COMMENT ON COLUMN dq.etl_dq_rule_type.message IS 'What a failure means in plain words, as a Mustache template over the parameters.';
COMMENT ON COLUMN dq.etl_dq_rule_type.description IS 'What the type is for.';
COMMENT ON COLUMN dq.etl_dq_rule_type.dimension IS 'The quality dimension of rules that name none.';
COMMENT ON COLUMN dq.etl_dq_rule_type.examples IS 'Parameters with rows that must pass and fail.';
COMMENT ON COLUMN dq.etl_dq_rule_type.is_built_in IS 'sluice init rewrites built-in types and leaves the others alone.';

CREATE TABLE dq.etl_dq_master (
    dq_rule_id       text PRIMARY KEY
        CONSTRAINT rule_id_is_not_blank_and_has_no_comma CHECK (btrim(dq_rule_id) <> '' AND strpos(dq_rule_id, ',') = 0),
    stage_table_name text NOT NULL
        CONSTRAINT stage_is_a_table_name CHECK (cardinality(parse_ident(stage_table_name)) <= 2),
    dq_rule_type     text NOT NULL,
    dq_rule          text,
    rule_params      jsonb DEFAULT '{}' CONSTRAINT rule_params_is_an_object CHECK (jsonb_typeof(rule_params) = 'object'),
    severity         text NOT NULL DEFAULT 'reject' CONSTRAINT severity_is_reject_or_warn CHECK (severity IN ('reject', 'warn')),
    description      text,
    is_active        boolean NOT NULL DEFAULT true,
    warn_threshold   text CONSTRAINT warn_threshold_is_a_count_or_percentage CHECK (warn_threshold ~ '^([0-9]+|([0-9]{1,2}(\.[0-9]+)?|100)%)$'),
    hold_threshold   text CONSTRAINT hold_threshold_is_a_count_or_percentage CHECK (hold_threshold ~ '^([0-9]+|([0-9]{1,2}(\.[0-9]+)?|100)%)$'),
    dimension        text,
    owner            text,
    examples         jsonb CONSTRAINT examples_is_an_object CHECK (jsonb_typeof(examples) = 'object')
);
CREATE INDEX rules_by_stage ON dq.etl_dq_master (parse_ident(stage_table_name));
COMMENT ON TABLE dq.etl_dq_master IS 'A row per rule. Every job on the rule''s stage table applies it.';
COMMENT ON COLUMN dq.etl_dq_master.dq_rule_id IS 'Shown on each row that breaks the rule. De-dupe rules apply in this order.';
COMMENT ON COLUMN dq.etl_dq_master.stage_table_name IS 'The table to check, written as in SQL: stage.orders or "Stage"."Orders".';
COMMENT ON COLUMN dq.etl_dq_master.dq_rule_type IS 'A type from dq.etl_dq_rule_type, in any letter case.';
COMMENT ON COLUMN dq.etl_dq_master.dq_rule IS 'SQL, for the types that take it. For Row_Level_DQ_Reject, a condition that is true for a bad row.';
COMMENT ON COLUMN dq.etl_dq_master.rule_params IS 'The type''s parameters, values for {{name}}, and "where" to limit the rule to some rows.';
COMMENT ON COLUMN dq.etl_dq_master.severity IS 'reject sends the row to the reject table. warn only marks it in dq_warning_id.';
COMMENT ON COLUMN dq.etl_dq_master.description IS 'What the rule is for, in plain words.';
COMMENT ON COLUMN dq.etl_dq_master.is_active IS 'An inactive rule is not applied.';
COMMENT ON COLUMN dq.etl_dq_master.warn_threshold IS 'The run warns when more rows than this break the rule: a count (10) or a share (2.5%).';
COMMENT ON COLUMN dq.etl_dq_master.hold_threshold IS 'The run is held when more rows than this break the rule: a count (10) or a share (2.5%).';
COMMENT ON COLUMN dq.etl_dq_master.dimension IS 'The quality dimension, such as completeness or validity. NULL means the type''s.';
COMMENT ON COLUMN dq.etl_dq_master.owner IS 'Who answers for the rule.';
COMMENT ON COLUMN dq.etl_dq_master.examples IS 'Rows that sluice check tries the rule on: {"pass": [{"quantity": "5"}], "fail": [{"quantity": "900"}]}.';
