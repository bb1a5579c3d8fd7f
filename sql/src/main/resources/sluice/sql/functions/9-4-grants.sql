-- What each role may do in schema dq. A name is a table, view or function, and may hold %.
DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        WITH grants (duties, privileges, names) AS (VALUES
            ('author operator steward auditor', 'SELECT',
             'schema_version roles former_job_names etl_rt_daily_jobs etl_dq_master etl_dq_rule_type job_history rule_history rule_type_history
              approved_rules pending_rules rule_reviews four_eyes_switches run_log runs rule_results output_tables loads
              run_outputs job_status reject_counts counted_runs reconciliation job_trends rule_trends dimension_trends reject_ageing'),
            ('operator steward auditor', 'SELECT',
             'reject_changes corrections run_approvals replay_bars replay_verdicts barred_rejects reject_reasons'),
            ('author operator steward auditor', 'SELECT', 'etl_dq_domain% domain_versions domain_history cleansing_results'),
            ('operator steward auditor', 'SELECT', 'value_changes value_suggestions pending_values cleansing_cache'),
            ('author', 'INSERT, UPDATE, DELETE', 'etl_dq_domain%'),
            ('steward', 'INSERT, UPDATE, DELETE', 'etl_dq_domain_value etl_dq_domain_term etl_dq_domain_refusal'),
            ('steward', 'UPDATE (status)', 'value_suggestions'),
            ('operator steward', 'INSERT (domain_name, etl_job_name, value, suggested, confidence, reason, row_count), DELETE', 'value_suggestions'),
            ('operator', 'UPDATE (confidence, reason, row_count)', 'value_suggestions'),
            ('operator', 'INSERT', 'value_changes cleansing_results'),
            ('operator', 'INSERT, DELETE', 'cleansing_cache'),
            ('operator auditor', 'SELECT', 'seals seal_chunks seal_chain seal_head'),
            ('operator auditor', 'EXECUTE', 'record_problems'),
            ('author operator steward auditor', 'SELECT', 'fuzzy_statistics fuzzy_decisions fuzzy_standing_decisions fuzzy_translations'),
            ('operator steward auditor', 'SELECT', 'fuzzy_groups fuzzy_matches fuzzy_explanations'),
            ('operator', 'INSERT', 'fuzzy_groups fuzzy_matches fuzzy_statistics fuzzy_fingerprints'),
            ('operator', 'SELECT, INSERT, UPDATE, DELETE', 'fuzzy_indexes'),
            ('steward', 'EXECUTE', 'decide_match'),
            ('auditor', 'SELECT', 'run_requests cancellations'),
            ('author operator steward auditor', 'SELECT', 'profiles'),
            ('author operator steward', 'INSERT', 'profiles'),
            ('operator', 'DELETE', 'profiles'),
            ('author', 'INSERT, UPDATE, DELETE', 'etl_dq_master etl_dq_rule_type etl_rt_daily_jobs'),
            ('author', 'EXECUTE', 'approve_rule refuse_rule'),
            ('steward', 'EXECUTE', 'correct correct_each dismiss'),
            ('steward', 'INSERT', 'corrections reject_changes'),
            ('operator', 'EXECUTE', 'request_run approve_run'),
            ('operator', 'UPDATE (is_paused, last_run_id, last_status, last_started_at, last_finished_at)', 'etl_rt_daily_jobs'),
            ('operator', 'SELECT', 'etl_dq_alert job_channels'),
            ('operator', 'SELECT, INSERT', 'rule_results run_outputs reject_changes corrections cancellations appended_rows seals seal_chunks'),
            ('operator', 'INSERT, UPDATE', 'run_log loads'),
            ('author operator steward auditor', 'SELECT', 'source_files'),
            ('operator', 'INSERT, UPDATE (is_taken)', 'source_files'),
            ('operator', 'SELECT, INSERT, UPDATE, DELETE',
             'output_tables replay_bars replay_verdicts schedules run_requests alert_outbox open_alerts qrtz%')
        ), objects (name, object) AS (
            SELECT relname, oid::regclass::text FROM pg_class WHERE relnamespace = 'dq'::regnamespace AND relkind IN ('r', 'v')
            UNION ALL
            SELECT proname, 'FUNCTION ' || oid::regprocedure FROM pg_proc WHERE pronamespace = 'dq'::regnamespace
        )
        SELECT format('GRANT %s ON %s TO %I', privileges, object, grantee)
        FROM grants, unnest(dq.role_names(VARIADIC string_to_array(duties, ' '))) grantee, objects
        WHERE name LIKE ANY (regexp_split_to_array(names, '\s+')) AND (privileges = 'EXECUTE') = (object LIKE 'FUNCTION %')
        UNION ALL
        SELECT format('GRANT USAGE ON SCHEMA dq TO %I', role_name) FROM dq.roles WHERE to_regrole(role_name) IS NOT NULL
    LOOP
        EXECUTE statement;
    END LOOP;
END $$;
