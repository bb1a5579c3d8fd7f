-- The stage, DQ-stage and warehouse tables of jobs, each with the job's map from warehouse columns to the stage's.
SELECT DISTINCT name, columns::text
FROM dq.etl_rt_daily_jobs job,
     LATERAL (SELECT stage_table_name, '{}'::jsonb
              UNION ALL
              SELECT format('%s.%I', relnamespace::regnamespace, relname), '{}' FROM dq.output_tables JOIN pg_class ON oid = output_table
              WHERE purpose IN ('dq_stage', 'further') AND etl_job_name = job.etl_job_name
              UNION ALL
              SELECT load_params ->> 'table', coalesce(load_params -> 'columns', '{}')) tables (name, columns)
WHERE etl_job_name = ANY ({{1}}) AND name IS NOT NULL
ORDER BY 1
