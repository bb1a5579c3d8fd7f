-- A database as version 1 of schema dq stored it: a batch run twice with a rule edit between, then a held one.
SET check_function_bodies = off;
CREATE SCHEMA dq;
CREATE SCHEMA stage;
CREATE EXTENSION IF NOT EXISTS fuzzystrmatch WITH SCHEMA dq;
CREATE EXTENSION IF NOT EXISTS unaccent WITH SCHEMA dq;
CREATE TABLE dq.etl_dq_master (
    dq_rule_id text NOT NULL,
    stage_table_name text NOT NULL,
    dq_rule_type text NOT NULL,
    dq_rule text,
    rule_params jsonb DEFAULT '{}'::jsonb,
    severity text DEFAULT 'reject'::text NOT NULL,
    description text,
    is_active boolean DEFAULT true NOT NULL,
    warn_threshold text,
    hold_threshold text,
    dimension text,
    owner text,
    examples jsonb,
    CONSTRAINT examples_is_an_object CHECK ((jsonb_typeof(examples) = 'object'::text)),
    CONSTRAINT hold_threshold_is_a_count_or_percentage CHECK ((hold_threshold ~ '^([0-9]+|([0-9]{1,2}(\.[0-9]+)?|100)%)$'::text)),
    CONSTRAINT rule_id_is_not_blank_and_has_no_comma CHECK (((btrim(dq_rule_id) <> ''::text) AND (strpos(dq_rule_id, ','::text) = 0))),
    CONSTRAINT rule_params_is_an_object CHECK ((jsonb_typeof(rule_params) = 'object'::text)),
    CONSTRAINT severity_is_reject_or_warn CHECK ((severity = ANY (ARRAY['reject'::text, 'warn'::text]))),
    CONSTRAINT stage_is_a_table_name CHECK ((cardinality(parse_ident(stage_table_name)) <= 2)),
    CONSTRAINT warn_threshold_is_a_count_or_percentage CHECK ((warn_threshold ~ '^([0-9]+|([0-9]{1,2}(\.[0-9]+)?|100)%)$'::text))
);
CREATE FUNCTION dq.add_rule_version(rule dq.etl_dq_master, operation text) RETURNS void
    LANGUAGE sql
    AS $$
    INSERT INTO dq.rule_history
    SELECT * FROM jsonb_populate_record(NULL::dq.rule_history, to_jsonb(rule) || jsonb_build_object(
        'rule_version', (SELECT coalesce(max(rule_version), 0) + 1 FROM dq.rule_history WHERE dq_rule_id = rule.dq_rule_id),
        'operation', operation,
        'changed_by', session_user,
        'changed_at', clock_timestamp()))
$$;
CREATE FUNCTION dq.alert_on_overdue() RETURNS void
    LANGUAGE plpgsql
    SET "TimeZone" TO 'UTC'
    SET "DateStyle" TO 'ISO'
    AS $$
BEGIN
    IF EXISTS (SELECT FROM dq.etl_dq_alert WHERE is_active) THEN
        PERFORM dq.open_alert(etl_job_name, 'overdue', due_at::text, jsonb_build_object('group', app_group_name, 'due_at', due_at))
        FROM (SELECT DISTINCT etl_job_name, channel.app_group_name, due_at
              FROM dq.job_status status JOIN dq.job_channels channel USING (etl_job_name)
              WHERE is_overdue AND kind <> 'openlineage' AND 'overdue' = ANY (events)
                  AND NOT EXISTS (SELECT FROM dq.open_alerts told
                                  WHERE (told.etl_job_name, told.channel_id, told.event, told.occasion)
                                      = (status.etl_job_name, channel.channel_id, 'overdue', status.due_at::text))) untold;
    END IF;
END $$;
CREATE FUNCTION dq.alert_on_run() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "TimeZone" TO 'UTC'
    SET "DateStyle" TO 'ISO'
    AS $$
DECLARE
    job_group text := (SELECT app_group_name FROM dq.job_channels WHERE etl_job_name = NEW.etl_job_name LIMIT 1);
    run_facts jsonb;
BEGIN
    IF job_group IS NULL THEN
        
        DELETE FROM dq.open_alerts WHERE etl_job_name = NEW.etl_job_name AND NEW.status = 'published';
        RETURN NULL;
    END IF;
    run_facts := jsonb_build_object(
        'group', job_group, 'run_id', NEW.run_id, 'run_date', NEW.run_date, 'message', left(NEW.message, 2000),
        'started_at', NEW.started_at, 'finished_at', NEW.finished_at,
        'rows_read', NEW.rows_read, 'rows_passed', NEW.rows_passed, 'rows_rejected', NEW.rows_rejected,
        'rows_duplicate', NEW.rows_duplicate, 'rows_loaded', NEW.rows_loaded);
    INSERT INTO dq.alert_outbox (channel_id, etl_job_name, event, facts)
    SELECT channel_id, etl_job_name, replace(NEW.status, 'running', 'started'), run_facts || dq.lineage_facts(NEW)
    FROM dq.job_channels WHERE etl_job_name = NEW.etl_job_name AND kind = 'openlineage';
    IF NEW.status = 'published' THEN
        PERFORM dq.close_alerts(NEW.etl_job_name, run_facts);
    ELSIF NEW.status = 'held' THEN
        PERFORM dq.open_alert(NEW.etl_job_name, 'held', md5(concat_ws(' ', NEW.run_date, NEW.batch_digest, NEW.batch_id)), run_facts);
    ELSIF NEW.status = 'failed' THEN
        
        PERFORM dq.open_alert(NEW.etl_job_name, 'failed', NEW.run_date::text, run_facts);
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION dq.alternate_digit_sum(digits text) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (((((('x'::text || lpad("left"(digits, '-10'::integer), 10, '0'::text)))::bit(40) & '0000111100001111000011110000111100001111'::"bit"))::bigint + (((('x'::text || lpad("right"(digits, 10), 10, '0'::text)))::bit(40) & '0000111100001111000011110000111100001111'::"bit"))::bigint) % (255)::bigint);
CREATE FUNCTION dq.ancestors(job text) RETURNS SETOF text
    LANGUAGE sql STABLE ROWS 5
    AS $$
    WITH RECURSIVE ancestor (name) AS (
        SELECT unnest(depends_on) FROM dq.etl_rt_daily_jobs WHERE etl_job_name = job
        UNION
        SELECT unnest(depends_on) FROM dq.etl_rt_daily_jobs JOIN ancestor ON etl_job_name = name)
    SELECT name FROM ancestor;
$$;
CREATE FUNCTION dq.as_float(value double precision) RETURNS double precision
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN value;
CREATE FUNCTION dq.as_float(value numeric) RETURNS double precision
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN ((abs(value) >= 0.000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001) AND (abs(value) <= '1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'::numeric)) THEN value WHEN (abs(value) < (1)::numeric) THEN (0)::numeric ELSE (sign(value) * '1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'::numeric) END;
CREATE FUNCTION dq.can_cast(value text, type text) RETURNS boolean
    LANGUAGE plpgsql STABLE STRICT
    AS $_$
        DECLARE
            converted text;
        BEGIN
            -- The common types are spelt out because EXECUTE plans afresh for every row.
            CASE lower(type)
                WHEN 'int', 'integer', 'int4' THEN RETURN value::integer IS NOT NULL;
                WHEN 'bigint', 'int8' THEN RETURN value::bigint IS NOT NULL;
                WHEN 'numeric', 'decimal' THEN RETURN value::numeric IS NOT NULL;
                WHEN 'date' THEN RETURN value::date IS NOT NULL;
                WHEN 'timestamp' THEN RETURN value::timestamp IS NOT NULL;
                WHEN 'timestamptz' THEN RETURN value::timestamptz IS NOT NULL;
                WHEN 'json' THEN RETURN value::json IS NOT NULL;
                WHEN 'jsonb' THEN RETURN value::jsonb IS NOT NULL;
                ELSE NULL;
            END CASE;
            -- The cast to regtype refuses anything but a type's name, so the name is safe to put in a statement.
            PERFORM type::regtype;
            EXECUTE format(E'SELECT $1::%s\n::text', type) INTO converted USING value;
            -- A cast cuts text to fit, where a load would refuse it.
            RETURN type::regtype NOT IN ('varchar'::regtype, 'bpchar'::regtype) OR rtrim(converted) = rtrim(value);
        EXCEPTION WHEN data_exception OR integrity_constraint_violation THEN
            RETURN false;
        END
        $_$;
CREATE FUNCTION dq.close_alerts(job text, facts jsonb) RETURNS void
    LANGUAGE sql
    AS $$
    WITH closed AS (DELETE FROM dq.open_alerts WHERE etl_job_name = job RETURNING channel_id)
    INSERT INTO dq.alert_outbox (channel_id, etl_job_name, event, facts)
    SELECT channel_id, job, 'recovered', facts FROM dq.job_channels
    WHERE etl_job_name = job AND 'recovered' = ANY (events) AND channel_id IN (SELECT channel_id FROM closed)
$$;
CREATE FUNCTION dq.edit_similarity(a text, b text) RETURNS double precision
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((1)::double precision - ((dq.levenshtein(a, b))::double precision / (GREATEST(length(a), length(b), 1))::double precision));
CREATE FUNCTION dq.fold(value text) RETURNS text
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN array_to_string(array_remove(string_to_array(translate(lower((dq.unaccent('dq.unaccent'::regdictionary, value) COLLATE "und-x-icu")), '	
'::text, '   '::text), ' '::text), ''::text), ' '::text);
CREATE FUNCTION dq.similarity(a text, b text) RETURNS double precision
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
    AS $$
DECLARE
    x text COLLATE "C" := dq.fold(a COLLATE "C");
    y text COLLATE "C" := dq.fold(b COLLATE "C");
    score double precision;
BEGIN
    IF x = y THEN
        RETURN 1;
    ELSIF greatest(length(x), length(y)) > 255 THEN
        -- Edit distance takes quadratic time. Only equal texts score 1.
        RETURN least(dq.trigram_similarity(x, y), 0.999999);
    END IF;
    score := dq.edit_similarity(x, y);
    IF score < 0.95 AND strpos(x, ' ') > 0 AND strpos(y, ' ') > 0 THEN
        -- "Smith, John" is nearly "John Smith".
        score := greatest(score, 0.95 * dq.edit_similarity(
            (SELECT string_agg(word, ' ' ORDER BY word) FROM string_to_table(replace(x, ',', ''), ' ') word),
            (SELECT string_agg(word, ' ' ORDER BY word) FROM string_to_table(replace(y, ',', ''), ' ') word)));
    END IF;
    -- Rounded, so that one edit in ten is exactly 0.9 and meets a threshold of 0.9.
    RETURN round(score * 1e9) / 1e9;
END
$$;
CREATE FUNCTION dq.fuzzy_match(a text, b text, threshold double precision DEFAULT 0.8) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (dq.similarity(a, b) >= threshold);
CREATE FUNCTION dq.is_card_number(value text) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
    AS $_$
DECLARE
    digits text COLLATE "C" := replace(replace(value COLLATE "C", ' ', ''), '-', '');
BEGIN
    IF octet_length(digits) NOT BETWEEN 12 AND 19 OR digits !~ '^[1-9][0-9]*$' THEN
        RETURN false;
    END IF;
    -- translate gives the sum of the digits of each digit's double.
    RETURN (dq.alternate_digit_sum(digits)
          + dq.alternate_digit_sum(translate(left(digits, -1), '0123456789', '0246813579'))) % 10 = 0;
END
$_$;
CREATE FUNCTION dq.is_gtin(value text) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN ((octet_length(value) <> ALL (ARRAY[8, 12, 13, 14])) OR ((value COLLATE "C") !~ '^[0-9]+$'::text)) THEN false ELSE (((dq.alternate_digit_sum(value) + (3 * dq.alternate_digit_sum("left"(value, '-1'::integer)))) % (10)::bigint) = 0) END;
CREATE FUNCTION dq.is_iban(value text) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
    AS $_$
DECLARE
    iban text COLLATE "C" := upper(replace(value COLLATE "C", ' ', ''));
    letter text COLLATE "C";
BEGIN
    -- The lengths are those of the ISO 13616 registry.
    IF octet_length(iban) IS DISTINCT FROM ('{
            "AD": 24, "AE": 23, "AL": 28, "AT": 20, "AZ": 28, "BA": 20, "BE": 16, "BG": 22, "BH": 22, "BI": 27,
            "BR": 29, "BY": 28, "CH": 21, "CR": 22, "CY": 28, "CZ": 24, "DE": 22, "DJ": 27, "DK": 18, "DO": 28,
            "EE": 20, "EG": 29, "ES": 24, "FI": 18, "FK": 18, "FO": 18, "FR": 27, "GB": 22, "GE": 22, "GI": 23,
            "GL": 18, "GR": 27, "GT": 28, "HN": 28, "HR": 21, "HU": 28, "IE": 22, "IL": 23, "IQ": 23, "IS": 26,
            "IT": 27, "JO": 30, "KW": 30, "KZ": 20, "LB": 28, "LC": 32, "LI": 21, "LT": 20, "LU": 20, "LV": 21,
            "LY": 25, "MC": 27, "MD": 24, "ME": 22, "MK": 19, "MN": 20, "MR": 27, "MT": 31, "MU": 30, "NI": 28,
            "NL": 18, "NO": 15, "OM": 23, "PK": 24, "PL": 28, "PS": 29, "PT": 25, "QA": 29, "RO": 24, "RS": 22,
            "RU": 33, "SA": 24, "SC": 31, "SD": 18, "SE": 24, "SI": 19, "SK": 24, "SM": 27, "SO": 23, "ST": 25,
            "SV": 28, "TL": 23, "TN": 24, "TR": 26, "UA": 29, "VA": 22, "VG": 24, "XK": 20, "YE": 30
        }'::jsonb -> left(iban, 2))::integer
        OR iban !~ '^..[0-9][0-9][0-9A-Z]+$'
        -- These leave the same remainders as 97, 98 and 02, but are never issued.
        OR substr(iban, 3, 2) IN ('00', '01', '99')
    THEN
        RETURN false;
    END IF;
    iban := substr(iban, 5) || left(iban, 4);
    LOOP
        letter := left(ltrim(iban, '0123456789'), 1);
        EXIT WHEN letter = '';
        iban := replace(iban, letter, (ascii(letter) - ascii('A') + 10)::text);
    END LOOP;
    RETURN iban::numeric % 97 = 1;
END
$_$;
CREATE FUNCTION dq.is_in_progress(transaction_id bigint) RETURNS boolean
    LANGUAGE sql
    RETURN CASE WHEN (transaction_id > ((pg_snapshot_xmax(pg_current_snapshot()))::text)::bigint) THEN false ELSE (COALESCE((pg_xact_status(((transaction_id)::text)::xid8) = 'in progress'::text), false) OR (NOT pg_visible_in_snapshot(((transaction_id)::text)::xid8, pg_current_snapshot()))) END;
CREATE FUNCTION dq.octets() RETURNS text[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ARRAY(SELECT (generate_series(0, 255))::text AS generate_series);
CREATE FUNCTION dq.is_ipv4(value text) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((split_part(value, '.'::text, 1) = ANY (dq.octets())) AND (split_part(value, '.'::text, 2) = ANY (dq.octets())) AND (split_part(value, '.'::text, 3) = ANY (dq.octets())) AND (value !~~ '%.%.%.%.%'::text) AND ((split_part(value, '.'::text, 4) = ANY (dq.octets())) OR (split_part(value, '.'::text, 4) ~ '^(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(?:3[0-2]|[12]?[0-9])$'::text)));
CREATE FUNCTION dq.is_ipv6(value text) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
    AS $_$
DECLARE
    address text COLLATE "C" := split_part(value COLLATE "C", '/', 1);
    ending text COLLATE "C" := split_part(address, ':', -1);
BEGIN
    IF strpos(ending, '.') > 0 AND dq.is_ipv4(ending) THEN
        -- An IPv4 address may stand for the last two groups.
        address := left(address, -length(ending)) || '0:0';
    END IF;
    RETURN CASE WHEN strpos(address, '::') = 0 THEN address ~ '^[0-9A-Fa-f]{1,4}(?::[0-9A-Fa-f]{1,4}){7}$'
                ELSE address ~ '^(?:(?:[0-9A-Fa-f]{1,4}:)+|:)(?:(?::[0-9A-Fa-f]{1,4})+|:)$'
                     AND cardinality(array_remove(string_to_array(address, ':'), '')) < 8 END
       AND (strpos(value COLLATE "C", '/') = 0 OR value COLLATE "C" ~ '^[^/]+/(?:12[0-8]|1[01][0-9]|[1-9]?[0-9])$');
END
$_$;
CREATE FUNCTION dq.is_isbn(value text) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
    AS $_$
DECLARE
    digits text COLLATE "C" := replace(replace(value COLLATE "C", ' ', ''), '-', '');
    total integer := 0;
BEGIN
    IF octet_length(digits) = 13 THEN
        -- 979-0 belongs to printed music.
        RETURN left(digits, 4) BETWEEN '9780' AND '9799' AND left(digits, 4) <> '9790' AND dq.is_gtin(digits);
    ELSIF digits !~ '^[0-9]{9}[0-9Xx]$' THEN
        RETURN false;
    END IF;
    FOR place IN 1..10 LOOP
        total := total + place * least(ascii(substr(digits, place, 1)) - ascii('0'), 10);
    END LOOP;
    RETURN total % 11 = 0;
END
$_$;
CREATE FUNCTION dq.usual_days() RETURNS text[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ARRAY(SELECT to_char(moment.moment, 'MM-DD'::text) AS to_char FROM generate_series('2001-01-01 00:00:00'::timestamp without time zone, '2001-12-31 00:00:00'::timestamp without time zone, '1 day'::interval) moment(moment));
CREATE FUNCTION dq.usual_years() RETURNS text[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ARRAY(SELECT ((number.number)::text || '-'::text) FROM generate_series(1900, 2099) number(number));
CREATE FUNCTION dq.is_usual_date(value text) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((octet_length(value) = 10) AND ("left"(value, 5) = ANY (dq.usual_years())) AND (substr(value, 6) = ANY (dq.usual_days())));
CREATE FUNCTION dq.json_depth(value text) RETURNS bigint
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN (SELECT COALESCE(max(depths.depth), (0)::bigint) AS "coalesce" FROM (SELECT sum(CASE WHEN (brackets.bracket = ANY (ARRAY['['::text, '{'::text])) THEN 1 ELSE '-1'::integer END) OVER (ORDER BY brackets.place) AS depth FROM string_to_table(regexp_replace((json_depth.value COLLATE "C"), '"(?:[^"\\]|\\.)*"|[^][{}"]+'::text, ''::text, 'g'::text), NULL::text) WITH ORDINALITY brackets(bracket, place)) depths);
CREATE FUNCTION dq.judge_by_history(job text, this_run bigint, this_date date, measure text, counted bigint, out_of bigint, direction text, threshold numeric, min_change numeric, by_weekday boolean, min_history integer, max_history integer) RETURNS TABLE(failed boolean, observed jsonb, detail text, enough_history boolean)
    LANGUAGE plpgsql STABLE PARALLEL RESTRICTED
    AS $$
DECLARE
    is_rate boolean := out_of IS NOT NULL;
    unit text := CASE WHEN is_rate THEN '%' ELSE ' rows' END;
    actual numeric := CASE WHEN is_rate THEN 100.0 * counted / nullif(out_of, 0) ELSE counted END;
    needed integer := greatest(min_history, 1);
    kind text := CASE WHEN by_weekday THEN to_char(this_date, 'FMDay "batches"') ELSE 'batches' END;
    sample double precision[] := ARRAY(
        SELECT earlier.value FROM dq.measured_history(job, this_run, this_date, measure) AS earlier
        WHERE NOT by_weekday OR (this_date - earlier.run_date) % 7 = 0
        ORDER BY earlier.run_date DESC, earlier.run_id DESC LIMIT greatest(max_history, needed));
    usual numeric;
    deviation numeric;
    chance numeric;
    allowed numeric;
BEGIN
    failed := false;
    observed := jsonb_build_object('measure', measure, 'value', trim_scale(round(actual, 9)), 'history', cardinality(sample));
    enough_history := cardinality(sample) >= needed;
    IF NOT enough_history THEN
        detail := format('has %s of the %s earlier %s it needs', cardinality(sample), needed, kind);
    ELSIF actual IS NULL THEN
        detail := 'no rows';
    ELSE
        SELECT median, spread INTO usual, deviation FROM dq.median_and_spread(sample);
        -- However flat the history, a count varies by about its square root, and by one row at least.
        chance := CASE WHEN is_rate THEN 100 * sqrt(greatest(out_of * usual * (100 - usual) / 10000, 1)) / out_of
                       ELSE sqrt(greatest(usual, 1)) END;
        allowed := greatest(threshold * greatest(deviation, chance),
                            CASE WHEN is_rate THEN min_change ELSE usual * min_change / 100 END);
        failed := (direction <> 'down' AND actual > usual + allowed) OR (direction <> 'up' AND actual < usual - allowed);
        usual := trim_scale(round(usual, 3));
        allowed := trim_scale(round(allowed, CASE WHEN is_rate THEN 3 ELSE 0 END));
        observed := observed || jsonb_build_object('usual', usual, 'allowed_change', allowed);
        detail := format('%s%s, against %s%s give or take %s in %s earlier %s',
                         trim_scale(round(actual, 3)), unit, usual, unit, allowed, cardinality(sample), kind);
    END IF;
    RETURN NEXT;
END
$$;
CREATE TABLE dq.run_log (
    run_id bigint NOT NULL,
    etl_job_name text NOT NULL,
    status text DEFAULT 'running'::text NOT NULL,
    message text,
    rows_read bigint,
    rows_passed bigint,
    rows_rejected bigint,
    rows_duplicate bigint,
    rows_loaded bigint,
    run_date date NOT NULL,
    started_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    finished_at timestamp with time zone,
    started_by text DEFAULT SESSION_USER NOT NULL,
    parameters jsonb NOT NULL,
    batch_id text,
    batch_digest text,
    repeat_of bigint,
    source_columns jsonb,
    transaction_id bigint NOT NULL,
    CONSTRAINT no_row_is_lost CHECK ((rows_read = (rows_passed + rows_rejected))),
    CONSTRAINT run_log_status_check CHECK ((status = ANY (ARRAY['running'::text, 'published'::text, 'held'::text, 'failed'::text])))
);
CREATE FUNCTION dq.lineage_facts(run dq.run_log) RETURNS jsonb
    LANGUAGE sql STABLE
    AS $$
    SELECT jsonb_build_object(
        'stage_table', job.stage_table_name,
        'load_table', job.load_params ->> 'table',
        'output_tables', (SELECT jsonb_object_agg(purpose, format('%s.%I', relnamespace::regnamespace, relname) ORDER BY pg_class.oid)
                          FROM dq.output_tables JOIN pg_class ON pg_class.oid = output_table
                          WHERE output_tables.etl_job_name = job.etl_job_name),
        'rules', (SELECT jsonb_agg(jsonb_build_object('rule', dq_rule_id, 'outcome', outcome) ORDER BY dq_rule_id)
                  FROM dq.rule_results WHERE run_id = run.run_id))
    FROM dq.etl_rt_daily_jobs job WHERE job.etl_job_name = run.etl_job_name
$$;
CREATE FUNCTION dq.lower_case(value text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN (true AND (octet_length(value) = length(value))) THEN lower((value COLLATE "C")) ELSE (lower((value COLLATE "und-x-icu")) COLLATE "C") END;
CREATE FUNCTION dq.measured_history(job text, before_run bigint, before_date date, measure text) RETURNS TABLE(run_id bigint, run_date date, value double precision)
    LANGUAGE sql STABLE PARALLEL RESTRICTED
    AS $$
    -- A repeated batch belongs to the day it first came, and has the value that the latest rules gave it.
    SELECT max(run.run_id), min(run.run_date), (array_agg(measured.value ORDER BY run.run_id DESC))[1]
    FROM dq.run_log AS run,
         LATERAL (SELECT CASE measure
             -- Every run records these, so a new rule can use the runs from before it was written.
             WHEN 'rows' THEN run.rows_read
             WHEN 'rejected' THEN 100.0 * run.rows_rejected / nullif(run.rows_read, 0)
             ELSE (SELECT min((result.observed ->> 'value')::double precision) FROM dq.rule_results AS result
                   WHERE result.run_id = run.run_id AND result.observed ->> 'measure' = measure)
             END OFFSET 0) AS measured (value)
    WHERE run.etl_job_name = job AND run.status = 'published' AND run.run_id < before_run AND run.run_date < before_date
      AND measured.value IS NOT NULL
    -- All empty batches have the same content, yet each empty Sunday is a delivery of its own.
    GROUP BY run.batch_digest, run.batch_id, CASE WHEN run.rows_read = 0 THEN run.run_date END
$$;
CREATE FUNCTION dq.median_and_spread(sample double precision[]) RETURNS TABLE(median double precision, spread double precision)
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    SELECT middle,
           1.4826 * (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY abs(value - middle))
                     FROM (SELECT unnest(sample)) AS sampled (value))
    FROM (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY value)
          FROM (SELECT unnest(sample)) AS sampled (value)) AS found (middle)
$$;
CREATE FUNCTION dq.nests_too_deeply(value text) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((octet_length(value) > 1000) AND ((octet_length(value) - octet_length(replace(replace((value COLLATE "C"), '['::text, ''::text), '{'::text, ''::text))) > 1000) AND (dq.json_depth(value) > 1000));
CREATE FUNCTION dq.open_alert(job text, what text, this_occasion text, facts jsonb) RETURNS void
    LANGUAGE sql
    AS $$
    WITH news AS (
        INSERT INTO dq.open_alerts
        SELECT job, channel_id, what, this_occasion FROM dq.job_channels
        WHERE etl_job_name = job AND kind <> 'openlineage' AND what = ANY (events)
        ORDER BY channel_id
        ON CONFLICT DO NOTHING
        RETURNING channel_id)
    INSERT INTO dq.alert_outbox (channel_id, etl_job_name, event, facts) SELECT channel_id, job, what, facts FROM news
$$;
CREATE FUNCTION dq.postal_shapes(country text) RETURNS jsonb
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ('{"AD": ["AA999"], "AL": ["9999"], "AR": ["9999", "A9999", "A9999AAA"], "AT": ["9999"], "AU": ["9999"], "BA": ["99999"], "BD": ["9999"], "BE": ["9999"], "BG": ["9999"], "BR": ["99999-999", "99999999"], "BY": ["999999"], "CA": ["A9A 9A9", "A9A9A9"], "CH": ["9999"], "CL": ["999-9999", "9999999"], "CN": ["999999"], "CO": ["999999"], "CY": ["9999"], "CZ": ["999 99", "99999"], "DE": ["99999"], "DK": ["9999"], "DO": ["99999"], "DZ": ["99999"], "EC": ["999999"], "EE": ["99999"], "ES": ["99999"], "FI": ["99999"], "FO": ["999"], "FR": ["99999", "99 999"], "GB": ["A9 9AA", "A99AA", "A99 9AA", "A999AA", "A9A 9AA", "A9A9AA", "AA9 9AA", "AA99AA", "AA99 9AA", "AA999AA", "AA9A 9AA", "AA9A9AA"], "GE": ["9999"], "GG": ["AA9 9AA", "AA99AA", "AA99 9AA", "AA999AA"], "GL": ["9999"], "GR": ["999 99", "99999"], "GT": ["99999"], "GU": ["99999", "99999-9999", "99999 9999"], "HR": ["99999"], "HU": ["9999"], "ID": ["99999"], "IE": ["A99 AAAA", "A99AAAA", "A99 AAA9", "A99AAA9", "A99 AA9A", "A99AA9A", "A99 AA99", "A99AA99", "A99 A9AA", "A99A9AA", "A99 A9A9", "A99A9A9", "A99 A99A", "A99A99A", "A99 A999", "A99A999", "A99 9AAA", "A999AAA", "A99 9AA9", "A999AA9", "A99 9A9A", "A999A9A", "A99 9A99", "A999A99", "A99 99AA", "A9999AA", "A99 99A9", "A9999A9", "A99 999A", "A99999A", "A99 9999", "A999999", "A9A AAAA", "A9AAAAA", "A9A AAA9", "A9AAAA9", "A9A AA9A", "A9AAA9A", "A9A AA99", "A9AAA99", "A9A A9AA", "A9AA9AA", "A9A A9A9", "A9AA9A9", "A9A A99A", "A9AA99A", "A9A A999", "A9AA999", "A9A 9AAA", "A9A9AAA", "A9A 9AA9", "A9A9AA9", "A9A 9A9A", "A9A9A9A", "A9A 9A99", "A9A9A99", "A9A 99AA", "A9A99AA", "A9A 99A9", "A9A99A9", "A9A 999A", "A9A999A", "A9A 9999", "A9A9999"], "IL": ["99999", "9999999"], "IM": ["AA9 9AA", "AA99AA", "AA99 9AA", "AA999AA"], "IN": ["999999"], "IS": ["999"], "IT": ["99999"], "JE": ["AA9 9AA", "AA99AA", "AA99 9AA", "AA999AA"], "JO": ["99999"], "JP": ["999-9999", "9999999"], "KE": ["99999"], "KR": ["99999"], "KW": ["99999"], "LI": ["9999"], "LK": ["99999"], "LT": ["99999", "AA-99999"], "LU": ["9999", "A-9999"], "LV": ["9999", "AA-9999"], "MA": ["99999"], "MC": ["99999"], "MD": ["9999", "AA-9999"], "ME": ["99999"], "MG": ["999"], "MK": ["9999"], "MT": ["AAA 9999", "AAA9999", "AAA 99", "AAA99"], "MX": ["99999"], "MY": ["99999"], "NG": ["999999"], "NL": ["9999 AA", "9999AA"], "NO": ["9999"], "NP": ["99999"], "NZ": ["9999"], "PG": ["999"], "PH": ["9999"], "PK": ["99999"], "PL": ["99-999"], "PR": ["99999", "99999-9999", "99999 9999"], "PT": ["9999-999"], "RO": ["999999"], "RS": ["99999", "999999"], "RU": ["999999"], "SA": ["99999", "99999-9999"], "SE": ["999 99", "99999"], "SG": ["999999"], "SI": ["9999"], "SK": ["999 99", "99999"], "SM": ["99999"], "TH": ["99999"], "TN": ["9999"], "TR": ["99999"], "TW": ["999", "99999", "999999", "999-99", "999-999"], "UA": ["99999"], "US": ["99999", "99999-9999", "99999 9999"], "UY": ["99999"], "UZ": ["999999"], "VA": ["99999"], "VE": ["9999"], "VI": ["99999", "99999-9999", "99999 9999"], "VN": ["99999", "999999"], "XK": ["99999"], "ZA": ["9999"]}'::jsonb -> upper((country COLLATE "C")));
CREATE FUNCTION dq.record_rule_change() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        PERFORM dq.add_rule_version(rule, 'delete') FROM dq.etl_dq_master rule;
    ELSIF TG_OP = 'DELETE' THEN
        PERFORM dq.add_rule_version(OLD, 'delete');
    ELSIF TG_OP = 'INSERT' THEN
        PERFORM dq.add_rule_version(NEW, 'insert');
    ELSIF NEW.dq_rule_id <> OLD.dq_rule_id THEN
        PERFORM dq.add_rule_version(OLD, 'delete'), dq.add_rule_version(NEW, 'insert');
    ELSIF NEW IS DISTINCT FROM OLD THEN
        PERFORM dq.add_rule_version(NEW, 'update');
    END IF;
    RETURN NULL;
END
$$;
CREATE FUNCTION dq.refuse_wrong_rule() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    type dq.etl_dq_rule_type;
    given jsonb := jsonb_strip_nulls(coalesce(NEW.rule_params, '{}'));
    has_sql boolean := coalesce(NEW.dq_rule ~ '\S', false);
    needed text;
BEGIN
    SELECT * INTO type FROM dq.etl_dq_rule_type WHERE lower(dq_rule_type) = lower(NEW.dq_rule_type);
    IF NOT FOUND THEN
        RAISE check_violation USING
            MESSAGE = format('rule %s: there is no rule type %s', NEW.dq_rule_id, NEW.dq_rule_type),
            HINT = coalesce(
                (SELECT format('Did you mean %s?', dq_rule_type) FROM dq.etl_dq_rule_type
                 WHERE dq.fuzzy_match(dq_rule_type, NEW.dq_rule_type, 0.6)
                 ORDER BY dq.similarity(dq_rule_type, NEW.dq_rule_type) DESC LIMIT 1),
                'The types are in dq.etl_dq_rule_type.');
    END IF;
    SELECT string_agg(names, ', and ' ORDER BY names) INTO needed
    FROM (SELECT string_agg(name, ' or ' ORDER BY name) AS names
          FROM jsonb_each(type.parameters) AS parameter (name, declared)
          WHERE jsonb_typeof(declared) = 'string' OR NOT (declared ? 'default' OR declared @> '{"optional": true}')
          GROUP BY coalesce(declared ->> 'any_of', declared ->> 'one_of', ' ' || name)
          HAVING NOT bool_or(given ? name)) missing;
    needed := coalesce(needed || ' in rule_params', CASE
        WHEN type.template IS NOT NULL OR has_sql OR type.kind = 'fit' THEN NULL
        WHEN type.kind <> 'de_dupe' THEN 'its SQL in dq_rule'
        WHEN NOT given ? 'keys' THEN 'keys in rule_params, or an UPDATE in dq_rule' END);
    IF needed IS NOT NULL THEN
        RAISE check_violation USING
            MESSAGE = format('rule %s: a %s rule needs %s', NEW.dq_rule_id, type.dq_rule_type, needed),
            HINT = format('Its parameters are: %s.', coalesce(
                (SELECT string_agg(name, ', ' ORDER BY name) FROM jsonb_object_keys(type.parameters) name), 'none'));
    END IF;
    RETURN NEW;
END
$$;
CREATE FUNCTION dq.remembered(list integer, element anyelement) RETURNS anyarray
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $_$
DECLARE
    result ALIAS FOR $0;
BEGIN
    SELECT items INTO result FROM pg_temp.sluice_lists WHERE id = list;
    RETURN result;
END
$_$;
CREATE FUNCTION dq.request_run(job text, batch_id text DEFAULT NULL::text, run_date date DEFAULT NULL::date) RETURNS bigint
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    id bigint;
BEGIN
    INSERT INTO dq.run_requests (etl_job_name, reason, due_at, run_date, batch_id)
    SELECT etl_job_name, 'loader', clock_timestamp(),
           coalesce(request_run.run_date, (clock_timestamp() AT TIME ZONE time_zone)::date), request_run.batch_id
    FROM dq.etl_rt_daily_jobs WHERE etl_job_name = job
    RETURNING request_id INTO id;
    IF id IS NULL THEN
        RAISE undefined_object USING MESSAGE = format('There is no job %s in dq.etl_rt_daily_jobs.', job);
    END IF;
    RETURN id;
END $$;
CREATE FUNCTION dq.require_postal_shapes(country text) RETURNS jsonb
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
    AS $$
BEGIN
    IF dq.postal_shapes(country) IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('the postal codes of country %s are not known', country),
            HINT = 'Give a two-letter ISO code such as GB, or use a Format rule with a pattern.';
    END IF;
    RETURN dq.postal_shapes(country);
END
$$;
CREATE FUNCTION dq.schema_changes(stage regclass, expected jsonb, is_stated boolean) RETURNS TABLE(change text, column_name text, description text)
    LANGUAGE sql STABLE STRICT PARALLEL RESTRICTED
    AS $$
    WITH actual AS (
        SELECT attname::text COLLATE "default" AS name, atttypid, format_type(atttypid, atttypmod) AS type
        FROM pg_attribute WHERE attrelid = stage AND attnum > 0 AND NOT attisdropped
    ), written (name, type) AS (
        SELECT * FROM jsonb_each_text(CASE WHEN jsonb_typeof(expected) = 'object' THEN expected END)
        UNION ALL
        SELECT *, NULL FROM jsonb_array_elements_text(CASE WHEN jsonb_typeof(expected) <> 'object' THEN expected END)
    ), wanted AS (
        -- As in any parameter, a stated name may have another letter case when only one column fits.
        SELECT coalesce((SELECT min(actual.name) FROM actual WHERE is_stated AND lower(actual.name) = lower(written.name)
                         HAVING count(*) = 1), name) AS name, type
        FROM written
    )
    SELECT CASE WHEN wanted.name IS NULL THEN 'added' WHEN actual.name IS NULL THEN 'removed' ELSE 'retyped' END,
           name,
           name || CASE WHEN wanted.name IS NULL THEN ' is new' WHEN actual.name IS NULL THEN ' is missing'
                        ELSE format(' is %s, not %s', actual.type, wanted.type) END
    FROM actual FULL JOIN wanted USING (name)
    WHERE name NOT IN ('dq_rule_id', 'dq_warning_id', 'is_duplicate')
      AND CASE WHEN actual.name IS NULL OR wanted.name IS NULL THEN true
               WHEN is_stated AND wanted.type IS NOT NULL THEN
                   to_regtype(wanted.type) IS DISTINCT FROM atttypid
                   OR dq.type_modifier(wanted.type) <> coalesce(dq.type_modifier(actual.type), '')
               ELSE actual.type <> wanted.type END
$$;
CREATE FUNCTION dq.trigram_similarity(a text, b text) RETURNS double precision
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN (SELECT (((2)::double precision * (sum(LEAST(counts.in_a, counts.in_b)))::double precision) / (sum((counts.in_a + counts.in_b)))::double precision) FROM (SELECT count(*) FILTER (WHERE (texts.side = 1)) AS in_a, count(*) FILTER (WHERE (texts.side = 2)) AS in_b FROM (VALUES (1,trigram_similarity.a), (2,trigram_similarity.b)) texts(side, value), LATERAL UNNEST(string_to_array((texts.value || '  '::text), NULL::text), string_to_array(((' '::text || texts.value) || ' '::text), NULL::text), string_to_array(('  '::text || texts.value), NULL::text)) trigram(third, second, first) GROUP BY trigram.first, trigram.second, trigram.third) counts);
CREATE FUNCTION dq.type_modifier(type text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN replace("substring"(replace(type, ' '::text, ''::text), '\(.*\)'::text), ',0)'::text, ')'::text);
CREATE FUNCTION dq.upper_case(value text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN (true AND (octet_length(value) = length(value))) THEN upper((value COLLATE "C")) ELSE (upper((value COLLATE "und-x-icu")) COLLATE "C") END;
CREATE TABLE dq.alert_outbox (
    outbox_id bigint NOT NULL,
    alert_id uuid DEFAULT gen_random_uuid() NOT NULL,
    channel_id bigint NOT NULL,
    etl_job_name text NOT NULL,
    event text NOT NULL,
    facts jsonb NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    last_error text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    next_attempt_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    finished_at timestamp with time zone,
    CONSTRAINT alert_outbox_event_check CHECK ((event = ANY (ARRAY['held'::text, 'failed'::text, 'overdue'::text, 'recovered'::text, 'started'::text, 'published'::text]))),
    CONSTRAINT alert_outbox_status_check CHECK ((status = ANY (ARRAY['pending'::text, 'sent'::text, 'refused'::text])))
);
ALTER TABLE dq.alert_outbox ALTER COLUMN outbox_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dq.alert_outbox_outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dq.appended_rows (
    delivery bigint NOT NULL,
    hashes bigint[] NOT NULL
);
ALTER TABLE ONLY dq.appended_rows ALTER COLUMN hashes SET STORAGE EXTERNAL;
CREATE TABLE dq.cancellations (
    run_id bigint NOT NULL,
    cancelled_by text DEFAULT SESSION_USER NOT NULL,
    cancelled_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE dq.databasechangelog (
    id character varying(255) NOT NULL,
    author character varying(255) NOT NULL,
    filename character varying(255) NOT NULL,
    dateexecuted timestamp without time zone NOT NULL,
    orderexecuted integer NOT NULL,
    exectype character varying(10) NOT NULL,
    md5sum character varying(35),
    description character varying(255),
    comments character varying(255),
    tag character varying(255),
    liquibase character varying(20),
    contexts character varying(255),
    labels character varying(255),
    deployment_id character varying(10)
);
CREATE TABLE dq.databasechangeloglock (
    id integer NOT NULL,
    locked boolean NOT NULL,
    lockgranted timestamp without time zone,
    lockedby character varying(255)
);
CREATE TABLE dq.etl_dq_alert (
    channel_id bigint NOT NULL,
    channel_name text NOT NULL,
    kind text NOT NULL,
    target text,
    target_variable text,
    secret_variable text,
    events text[] DEFAULT '{held,failed,overdue,recovered}'::text[] NOT NULL,
    etl_job_name text,
    app_group_name text,
    is_active boolean DEFAULT true NOT NULL,
    mail_from text,
    smtp_host text,
    smtp_port integer DEFAULT 587 NOT NULL,
    smtp_user text,
    smtp_security text,
    dataset_namespace text,
    CONSTRAINT channel_name_is_not_blank CHECK ((btrim(channel_name) <> ''::text)),
    CONSTRAINT email_has_smtp_host_and_mail_from CHECK (((kind <> 'email'::text) OR (num_nulls(smtp_host, mail_from) = 0))),
    CONSTRAINT events_are_held_failed_overdue_or_recovered CHECK ((events <@ '{held,failed,overdue,recovered}'::text[])),
    CONSTRAINT events_include_held_failed_or_overdue CHECK ((events && '{held,failed,overdue}'::text[])),
    CONSTRAINT has_either_target_or_target_variable CHECK ((num_nonnulls(target, target_variable) = 1)),
    CONSTRAINT kind_is_webhook_slack_email_or_openlineage CHECK ((kind = ANY (ARRAY['webhook'::text, 'slack'::text, 'email'::text, 'openlineage'::text]))),
    CONSTRAINT mail_from_is_an_address CHECK ((mail_from ~ '^[^[:cntrl:]]+@[^[:cntrl:]]+$'::text)),
    CONSTRAINT names_a_job_or_a_group_not_both CHECK ((num_nonnulls(etl_job_name, app_group_name) <= 1)),
    CONSTRAINT secret_variable_starts_with_sluice_alert CHECK ((secret_variable ~ '^SLUICE_ALERT_[A-Z0-9_]+$'::text)),
    CONSTRAINT smtp_port_is_1_to_65535 CHECK (((smtp_port >= 1) AND (smtp_port <= 65535))),
    CONSTRAINT smtp_security_is_starttls_tls_or_none CHECK ((smtp_security = ANY (ARRAY['starttls'::text, 'tls'::text, 'none'::text]))),
    CONSTRAINT smtp_user_goes_with_secret_variable CHECK (((kind <> 'email'::text) OR ((smtp_user IS NULL) = (secret_variable IS NULL)))),
    CONSTRAINT target_is_a_list_of_addresses CHECK (((kind <> 'email'::text) OR (target ~ '^[^[:cntrl:]]+@[^[:cntrl:]]+$'::text))),
    CONSTRAINT target_is_an_http_url_with_no_login CHECK (((kind = 'email'::text) OR (target ~ '^(http|https)://[^/@[:space:]]+(/\S*)*$'::text))),
    CONSTRAINT target_variable_starts_with_sluice_alert CHECK ((target_variable ~ '^SLUICE_ALERT_[A-Z0-9_]+$'::text))
);
ALTER TABLE dq.etl_dq_alert ALTER COLUMN channel_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dq.etl_dq_alert_channel_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dq.etl_dq_rule_type (
    dq_rule_type text NOT NULL,
    kind text DEFAULT 'row'::text NOT NULL,
    template text,
    parameters jsonb DEFAULT '{}'::jsonb NOT NULL,
    message text,
    description text,
    dimension text,
    examples jsonb DEFAULT '[]'::jsonb NOT NULL,
    is_built_in boolean DEFAULT false NOT NULL,
    CONSTRAINT examples_is_a_list CHECK ((jsonb_typeof(examples) = 'array'::text)),
    CONSTRAINT kind_is_row_set_or_batch CHECK (((kind = ANY (ARRAY['row'::text, 'set'::text, 'batch'::text])) OR is_built_in)),
    CONSTRAINT own_type_has_a_template CHECK ((is_built_in OR (template IS NOT NULL))),
    CONSTRAINT parameters_is_an_object CHECK ((jsonb_typeof(parameters) = 'object'::text)),
    CONSTRAINT type_name_is_one_word CHECK ((dq_rule_type ~ '^[A-Za-z][A-Za-z0-9_]*$'::text))
);
CREATE TABLE dq.etl_rt_daily_jobs (
    etl_job_name text NOT NULL,
    stage_table_name text NOT NULL,
    app_group_name text DEFAULT 'default'::text NOT NULL,
    is_active boolean DEFAULT true NOT NULL,
    dq_stage_table_name text,
    reject_table_name text,
    job_params jsonb DEFAULT '{}'::jsonb,
    max_reject_percent numeric,
    allow_empty boolean DEFAULT false NOT NULL,
    flag_stage boolean DEFAULT true NOT NULL,
    cron_expression text,
    time_zone text DEFAULT 'UTC'::text NOT NULL,
    depends_on text[] DEFAULT '{}'::text[],
    load_params jsonb,
    is_paused boolean DEFAULT false NOT NULL,
    timeout interval,
    max_retries integer DEFAULT 3 NOT NULL,
    retry_delay interval DEFAULT '00:00:10'::interval NOT NULL,
    overdue_after interval DEFAULT '01:00:00'::interval NOT NULL,
    last_run_id bigint,
    last_status text,
    last_started_at timestamp with time zone,
    last_finished_at timestamp with time zone,
    CONSTRAINT dq_stage_is_a_table_name CHECK ((cardinality(parse_ident(dq_stage_table_name)) <= 2)),
    CONSTRAINT job_name_is_not_blank CHECK ((btrim(etl_job_name) <> ''::text)),
    CONSTRAINT job_params_is_an_object CHECK ((jsonb_typeof(job_params) = 'object'::text)),
    CONSTRAINT load_params_names_a_table CHECK (((load_params = '{}'::jsonb) OR ((load_params ->> 'table'::text) IS NOT NULL) OR (load_params IS NULL))),
    CONSTRAINT max_reject_percent_is_0_to_100 CHECK (((max_reject_percent >= (0)::numeric) AND (max_reject_percent <= (100)::numeric))),
    CONSTRAINT max_retries_is_0_to_20 CHECK (((max_retries >= 0) AND (max_retries <= 20))),
    CONSTRAINT overdue_after_is_positive CHECK ((overdue_after > '00:00:00'::interval)),
    CONSTRAINT reject_is_a_table_name CHECK ((cardinality(parse_ident(reject_table_name)) <= 2)),
    CONSTRAINT retry_delay_is_positive CHECK ((retry_delay > '00:00:00'::interval)),
    CONSTRAINT stage_is_a_table_name CHECK ((cardinality(parse_ident(stage_table_name)) <= 2)),
    CONSTRAINT time_zone_is_a_name_like_europe_paris CHECK (((time_zone ~ '^(UTC|GMT|[A-Za-z]+/.+)$'::text) AND (('2000-01-01 00:00:00+00'::timestamp with time zone AT TIME ZONE time_zone) IS NOT NULL))),
    CONSTRAINT timeout_is_positive CHECK ((timeout > '00:00:00'::interval))
);
CREATE VIEW dq.job_channels AS
 SELECT job.etl_job_name,
    job.app_group_name,
    channel.channel_id,
    channel.kind,
    channel.events
   FROM (dq.etl_rt_daily_jobs job
     JOIN dq.etl_dq_alert channel ON ((channel.is_active AND (job.etl_job_name = COALESCE(channel.etl_job_name, job.etl_job_name)) AND (job.app_group_name = COALESCE(channel.app_group_name, job.app_group_name)))));
CREATE TABLE dq.run_requests (
    request_id bigint NOT NULL,
    etl_job_name text NOT NULL,
    reason text NOT NULL,
    requested_by text DEFAULT SESSION_USER NOT NULL,
    due_at timestamp with time zone NOT NULL,
    run_date date NOT NULL,
    batch_id text,
    not_before timestamp with time zone DEFAULT now() NOT NULL,
    retries integer DEFAULT 0 NOT NULL,
    takeovers integer DEFAULT 0 NOT NULL,
    run_id bigint,
    outcome text,
    finished_at timestamp with time zone,
    CONSTRAINT outcome_has_a_time CHECK (((outcome IS NULL) = (finished_at IS NULL))),
    CONSTRAINT run_requests_outcome_check CHECK ((outcome = ANY (ARRAY['published'::text, 'held'::text, 'failed'::text, 'cancelled'::text, 'merged'::text]))),
    CONSTRAINT run_requests_reason_check CHECK ((reason = ANY (ARRAY['schedule'::text, 'loader'::text, 'parents'::text])))
);
CREATE VIEW dq.runs AS
 SELECT run_log.run_id,
    run_log.etl_job_name,
        CASE
            WHEN liveness.died THEN 'failed'::text
            ELSE run_log.status
        END AS status,
    run_log.rows_read,
    run_log.rows_passed,
    run_log.rows_rejected,
    run_log.rows_duplicate,
    run_log.rows_loaded,
        CASE
            WHEN liveness.died THEN 'The run was killed or lost its connection. Nothing was changed.'::text
            ELSE run_log.message
        END AS message,
    run_log.run_date,
    run_log.started_at,
    run_log.finished_at,
    run_log.started_by,
    run_log.parameters,
    run_log.batch_id,
    run_log.batch_digest,
    run_log.repeat_of,
    run_log.source_columns
   FROM dq.run_log,
    LATERAL ( SELECT
                CASE
                    WHEN (run_log.status = 'running'::text) THEN (NOT dq.is_in_progress(run_log.transaction_id))
                    ELSE false
                END AS died) liveness;
CREATE TABLE dq.schedules (
    etl_job_name text NOT NULL,
    cron_expression text NOT NULL,
    time_zone text NOT NULL,
    next_fire_at timestamp with time zone,
    schedule_error text
);
CREATE VIEW dq.job_status AS
 SELECT job.etl_job_name,
    job.app_group_name,
    job.is_active,
    job.is_paused,
    job.cron_expression,
    job.time_zone,
    job.last_run_id,
    run.status AS last_status,
    run.message AS last_message,
    job.last_started_at,
    job.last_finished_at,
    schedule.next_fire_at,
    due.due_at,
    COALESCE((job.is_active AND (NOT job.is_paused) AND ((due.due_at + job.overdue_after) < now())), false) AS is_overdue,
    request.retry_at,
    schedule.schedule_error
   FROM ((((dq.etl_rt_daily_jobs job
     LEFT JOIN dq.runs run ON ((run.run_id = job.last_run_id)))
     LEFT JOIN dq.schedules schedule ON ((((schedule.etl_job_name = job.etl_job_name) AND (schedule.cron_expression = job.cron_expression) AND (schedule.time_zone = job.time_zone)) AND job.is_active AND (NOT job.is_paused))))
     CROSS JOIN LATERAL ( SELECT min(run_requests.due_at) AS due_at,
            min(run_requests.not_before) FILTER (WHERE ((run_requests.retries > 0) AND (run_requests.run_id IS NULL))) AS retry_at
           FROM dq.run_requests
          WHERE ((run_requests.etl_job_name = job.etl_job_name) AND (run_requests.outcome IS NULL))) request)
     CROSS JOIN LATERAL ( SELECT LEAST(request.due_at,
                CASE
                    WHEN (schedule.next_fire_at <= now()) THEN schedule.next_fire_at
                    ELSE NULL::timestamp with time zone
                END) AS due_at) due);
CREATE TABLE dq.loads (
    run_id bigint NOT NULL,
    etl_job_name text NOT NULL,
    stage_table text NOT NULL,
    target_table text NOT NULL,
    target_id bigint NOT NULL,
    mode text NOT NULL,
    delivery bigint NOT NULL,
    hashed_columns text[] NOT NULL,
    stage_writers text[] NOT NULL
);
CREATE TABLE dq.open_alerts (
    etl_job_name text NOT NULL,
    channel_id bigint NOT NULL,
    event text NOT NULL,
    occasion text NOT NULL
);
CREATE TABLE dq.output_tables (
    output_table regclass NOT NULL,
    purpose text NOT NULL,
    etl_job_name text NOT NULL,
    stage_table_name text NOT NULL,
    own_columns text[] NOT NULL,
    CONSTRAINT output_tables_purpose_check CHECK ((purpose = ANY (ARRAY['dq_stage'::text, 'reject'::text])))
);
CREATE TABLE dq.qrtz_blob_triggers (
    sched_name text,
    trigger_name text,
    trigger_group text
);
CREATE TABLE dq.qrtz_cron_triggers (
    sched_name text,
    trigger_name text,
    trigger_group text
);
CREATE TABLE dq.qrtz_fired_triggers (
    sched_name text NOT NULL,
    entry_id text NOT NULL,
    trigger_name text NOT NULL,
    trigger_group text NOT NULL,
    instance_name text NOT NULL,
    fired_time bigint NOT NULL,
    sched_time bigint NOT NULL,
    priority integer NOT NULL,
    state text NOT NULL,
    job_name text,
    job_group text,
    is_nonconcurrent boolean,
    requests_recovery boolean
);
CREATE TABLE dq.qrtz_job_details (
    sched_name text NOT NULL,
    job_name text NOT NULL,
    job_group text NOT NULL,
    description text,
    job_class_name text NOT NULL,
    is_durable boolean NOT NULL,
    is_nonconcurrent boolean NOT NULL,
    is_update_data boolean NOT NULL,
    requests_recovery boolean NOT NULL,
    job_data bytea
);
CREATE TABLE dq.qrtz_locks (
    sched_name text NOT NULL,
    lock_name text NOT NULL
);
CREATE TABLE dq.qrtz_paused_trigger_grps (
    sched_name text NOT NULL,
    trigger_group text NOT NULL
);
CREATE TABLE dq.qrtz_scheduler_state (
    sched_name text NOT NULL,
    instance_name text NOT NULL,
    last_checkin_time bigint NOT NULL,
    checkin_interval bigint NOT NULL
);
CREATE TABLE dq.qrtz_simple_triggers (
    sched_name text NOT NULL,
    trigger_name text NOT NULL,
    trigger_group text NOT NULL,
    repeat_count bigint NOT NULL,
    repeat_interval bigint NOT NULL,
    times_triggered bigint NOT NULL
);
CREATE TABLE dq.qrtz_simprop_triggers (
    sched_name text,
    trigger_name text,
    trigger_group text
);
CREATE TABLE dq.qrtz_triggers (
    sched_name text NOT NULL,
    trigger_name text NOT NULL,
    trigger_group text NOT NULL,
    job_name text NOT NULL,
    job_group text NOT NULL,
    description text,
    next_fire_time bigint,
    prev_fire_time bigint,
    priority integer,
    trigger_state text NOT NULL,
    trigger_type text NOT NULL,
    start_time bigint NOT NULL,
    end_time bigint,
    calendar_name text,
    misfire_instr smallint,
    job_data bytea
);
CREATE TABLE dq.rule_history (
    dq_rule_id text NOT NULL,
    stage_table_name text NOT NULL,
    dq_rule_type text NOT NULL,
    dq_rule text,
    rule_params jsonb,
    severity text NOT NULL,
    description text,
    is_active boolean NOT NULL,
    warn_threshold text,
    hold_threshold text,
    dimension text,
    owner text,
    examples jsonb,
    rule_version integer NOT NULL,
    operation text NOT NULL,
    changed_by text NOT NULL,
    changed_at timestamp with time zone NOT NULL
);
CREATE TABLE dq.rule_results (
    run_id bigint NOT NULL,
    dq_rule_id text NOT NULL,
    rule_version integer NOT NULL,
    severity text NOT NULL,
    outcome text NOT NULL,
    rows_failed bigint NOT NULL,
    rows_errored bigint NOT NULL,
    message text NOT NULL,
    observed jsonb,
    dimension text,
    rule_sql text NOT NULL,
    CONSTRAINT rule_results_outcome_check CHECK ((outcome = ANY (ARRAY['passed'::text, 'failed'::text, 'warned'::text, 'held'::text, 'not_enough_history'::text])))
);
ALTER TABLE dq.run_log ALTER COLUMN run_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dq.run_log_run_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE dq.run_requests ALTER COLUMN request_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dq.run_requests_request_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dq.schema_version (
    version integer NOT NULL
);
CREATE TABLE stage.dw (
    id text,
    quantity text
);
CREATE TABLE stage.orders (
    id text,
    quantity text,
    dq_rule_id text,
    dq_warning_id text,
    is_duplicate smallint DEFAULT 0 NOT NULL
);
CREATE TABLE stage.orders_dq (
    id text,
    quantity text
)
WITH (autovacuum_vacuum_insert_threshold='-1');
CREATE TABLE stage.orders_reject (
    id text,
    quantity text,
    dq_rule_id text,
    dq_warning_id text,
    is_duplicate smallint DEFAULT 0 NOT NULL,
    dq_run_id bigint,
    dq_reject_id bigint NOT NULL,
    dq_error text,
    dq_status text
);
ALTER TABLE stage.orders_reject ALTER COLUMN dq_reject_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME stage.orders_reject_dq_reject_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 100
);
INSERT INTO dq.appended_rows VALUES (1, '{-6676357283568936700}');
INSERT INTO dq.databasechangelog VALUES ('jobs-and-rules', 'sluice', 'sluice/liquibase/001-jobs-and-rules.sql', '2027-01-02 14:37:49.088728', 1, 'EXECUTED', '9:ce17121a451d1cd42fb9e72adf0a50ac', 'sql', '', NULL, '4.33.0', NULL, NULL, '8900669237');
INSERT INTO dq.databasechangelog VALUES ('rule-history', 'sluice', 'sluice/liquibase/002-rule-history.sql', '2027-01-02 14:37:49.088728', 2, 'EXECUTED', '9:9d4aaf210a7b9a2bf39771891be526c0', 'sql', '', NULL, '4.33.0', NULL, NULL, '8900669237');
INSERT INTO dq.databasechangelog VALUES ('runs', 'sluice', 'sluice/liquibase/003-runs.sql', '2027-01-02 14:37:49.088728', 3, 'EXECUTED', '9:00cbcf8333634b392d1450e281faeb46', 'sql', '', NULL, '4.33.0', NULL, NULL, '8900669237');
INSERT INTO dq.databasechangelog VALUES ('loads', 'sluice', 'sluice/liquibase/004-loads.sql', '2027-01-02 14:37:49.088728', 4, 'EXECUTED', '9:90f0cfaa667a838e3eeeeb0720c6b383', 'sql', '', NULL, '4.33.0', NULL, NULL, '8900669237');
INSERT INTO dq.databasechangelog VALUES ('schedules', 'sluice', 'sluice/liquibase/005-schedules.sql', '2027-01-02 14:37:49.088728', 5, 'EXECUTED', '9:73c0e052b939372b9118809144de6137', 'sql', '', NULL, '4.33.0', NULL, NULL, '8900669237');
INSERT INTO dq.databasechangelog VALUES ('quartz', 'sluice', 'sluice/liquibase/005-schedules.sql', '2027-01-02 14:37:49.088728', 6, 'EXECUTED', '9:c0d4574f934bfd7539bffdacfca5557a', 'sql', '', NULL, '4.33.0', NULL, NULL, '8900669237');
INSERT INTO dq.databasechangelog VALUES ('alerts', 'sluice', 'sluice/liquibase/006-alerts.sql', '2027-01-02 14:37:49.088728', 7, 'EXECUTED', '9:f3b8476802223faf5c49fd9faec16d12', 'sql', '', NULL, '4.33.0', NULL, NULL, '8900669237');
INSERT INTO dq.databasechangeloglock VALUES (1, false, NULL, NULL);
INSERT INTO dq.etl_dq_master VALUES ('DUP', 'stage.orders', 'De_Dupe_Check', NULL, '{"keys": ["id"]}', 'reject', NULL, true, NULL, NULL, NULL, NULL, NULL);
INSERT INTO dq.etl_dq_master VALUES ('QTY', 'stage.orders', 'Row_Level_DQ_Reject', 'quantity::int > 500', '{}', 'reject', NULL, true, NULL, NULL, NULL, NULL, NULL);
INSERT INTO dq.etl_dq_rule_type VALUES ('De_Dupe_Check', 'de_dupe', NULL, '{"keys": {"type": "columns", "optional": true, "description": "Rows that agree on all of these are duplicates."}, "order_by": {"type": "sql", "optional": true, "description": "The first row survives. NULLs come last unless stated."}, "nulls_equal": {"type": "boolean", "default": false, "description": "Whether missing key values equal each other."}, "prefer_passing": {"type": "boolean", "optional": true, "description": "Whether a row that passes the other rules comes first. By default, only when there is no `order_by`."}}', 'is a duplicate{{#keys}}{{#last}} by {{keys}}{{/last}}{{/keys}}', 'Keeps one row of each set of duplicates and sets `is_duplicate = 1` on the others. Give either `keys`, or in `dq_rule` one whole `UPDATE <stage> SET is_duplicate = 1 ... WHERE ...` as Pentaho jobs do.', 'uniqueness', '[{"fail": [{"updated": "2024-03-01", "order_id": "A"}, {"updated": null, "order_id": "A"}], "pass": [{"updated": "2024-03-02", "order_id": "A"}, {"updated": "2024-03-01", "order_id": "B"}, {"updated": "2024-03-01", "order_id": null}, {"updated": "2024-03-01", "order_id": null}], "params": {"keys": ["order_id"], "order_by": "updated DESC"}}]', true);
INSERT INTO dq.etl_dq_rule_type VALUES ('Row_Level_DQ_Reject', 'row', NULL, '{}', 'meets the rule''s condition', 'Your own SQL. `dq_rule` is a condition that is true for a bad row, as written after `UPDATE stage ... WHERE` in psql.', 'validity', '[{"fail": [{"quantity": "501"}, {"quantity": "two"}], "pass": [{"quantity": "500"}, {"quantity": null}], "params": {"max_quantity": 500}, "dq_rule": "quantity::int > {{max_quantity}}"}]', true);
INSERT INTO dq.etl_rt_daily_jobs VALUES ('orders', 'stage.orders', 'default', true, NULL, NULL, '{}', NULL, false, true, '30 2 * * *', 'UTC', '{}', '{"table": "stage.dw"}', false, NULL, 3, '00:00:10', '01:00:00', 3, 'held', '2027-01-02 14:37:58.261938+00', '2027-01-02 14:37:58.785866+00');
INSERT INTO dq.loads VALUES (1, 'orders', 'stage.orders', 'stage.dw', 258890, 'append', 1, '{id,quantity}', '{58754,58739}');
INSERT INTO dq.loads VALUES (2, 'orders', 'stage.orders', 'stage.dw', 258890, 'append', 1, '{id,quantity}', '{58754,58739}');
INSERT INTO dq.output_tables VALUES ('stage.orders_reject', 'reject', 'orders', 'stage.orders', '{}');
INSERT INTO dq.output_tables VALUES ('stage.orders_dq', 'dq_stage', 'orders', 'stage.orders', '{id,quantity}');
INSERT INTO dq.qrtz_locks VALUES ('sluice', 'TRIGGER_ACCESS');
INSERT INTO dq.qrtz_locks VALUES ('sluice', 'STATE_ACCESS');
INSERT INTO dq.rule_history VALUES ('DUP', 'stage.orders', 'De_Dupe_Check', NULL, '{"keys": ["id"]}', 'reject', NULL, true, NULL, NULL, NULL, NULL, NULL, 1, 'insert', 'postgres', '2027-01-02 14:37:51.845679+00');
INSERT INTO dq.rule_history VALUES ('QTY', 'stage.orders', 'Row_Level_DQ_Reject', 'quantity::int > 400', '{}', 'reject', NULL, true, NULL, NULL, NULL, NULL, NULL, 1, 'insert', 'postgres', '2027-01-02 14:37:51.846088+00');
INSERT INTO dq.rule_history VALUES ('QTY', 'stage.orders', 'Row_Level_DQ_Reject', 'quantity::int > 500', '{}', 'reject', NULL, true, NULL, NULL, NULL, NULL, NULL, 2, 'update', 'postgres', '2027-01-02 14:37:54.321697+00');
INSERT INTO dq.rule_results VALUES (1, 'DUP', 1, 'reject', 'failed', 1, 0, 'is a duplicate by id', NULL, 'uniqueness', 'PARTITION BY "orders"."id"');
INSERT INTO dq.rule_results VALUES (1, 'QTY', 1, 'reject', 'failed', 2, 1, 'meets the rule''s condition', NULL, 'validity', 'quantity::int > 400');
INSERT INTO dq.rule_results VALUES (1, 'DQ_LOAD', 0, 'reject', 'passed', 0, 0, 'does not fit stage.dw', NULL, 'validity', 'false');
INSERT INTO dq.rule_results VALUES (2, 'DUP', 1, 'reject', 'failed', 1, 0, 'is a duplicate by id', NULL, 'uniqueness', 'PARTITION BY "orders"."id"');
INSERT INTO dq.rule_results VALUES (2, 'QTY', 2, 'reject', 'failed', 2, 1, 'meets the rule''s condition', NULL, 'validity', 'quantity::int > 500');
INSERT INTO dq.rule_results VALUES (2, 'DQ_LOAD', 0, 'reject', 'passed', 0, 0, 'does not fit stage.dw', NULL, 'validity', 'false');
INSERT INTO dq.rule_results VALUES (3, 'DUP', 1, 'reject', 'passed', 0, 0, 'is a duplicate by id', NULL, 'uniqueness', 'PARTITION BY "orders"."id"');
INSERT INTO dq.rule_results VALUES (3, 'QTY', 2, 'reject', 'failed', 1, 0, 'meets the rule''s condition', NULL, 'validity', 'quantity::int > 500');
INSERT INTO dq.rule_results VALUES (3, 'DQ_LOAD', 0, 'reject', 'passed', 0, 0, 'does not fit stage.dw', NULL, 'validity', 'false');
INSERT INTO dq.run_log OVERRIDING SYSTEM VALUE VALUES (1, 'orders', 'published', NULL, 4, 1, 3, 1, 1, '2027-01-02', '2027-01-02 14:37:53.632473+00', '2027-01-02 14:37:54.196136+00', 'postgres', '{}', NULL, '4:-18077276370846080920', NULL, '{"id": "text", "quantity": "text"}', 58748);
INSERT INTO dq.run_log OVERRIDING SYSTEM VALUE VALUES (2, 'orders', 'published', NULL, 4, 1, 3, 1, 0, '2027-01-02', '2027-01-02 14:37:55.749106+00', '2027-01-02 14:37:56.492172+00', 'postgres', '{}', NULL, '4:-18077276370846080920', 1, '{"id": "text", "quantity": "text"}', 58756);
INSERT INTO dq.run_log OVERRIDING SYSTEM VALUE VALUES (3, 'orders', 'held', 'No row passed, and allow_empty is false.', 1, 0, 1, 0, NULL, '2027-01-02', '2027-01-02 14:37:58.261938+00', '2027-01-02 14:37:58.785866+00', 'postgres', '{}', NULL, '1:246048385393426232', NULL, '{"id": "text", "quantity": "text"}', 58765);
INSERT INTO dq.schema_version VALUES (1);
INSERT INTO stage.dw VALUES ('a', '1');
INSERT INTO stage.orders VALUES ('d', '800', 'QTY', NULL, 0);
INSERT INTO stage.orders_dq VALUES ('a', '1');
INSERT INTO stage.orders_reject OVERRIDING SYSTEM VALUE VALUES ('a', '1', 'DUP', NULL, 1, 2, 101, NULL, 'open');
INSERT INTO stage.orders_reject OVERRIDING SYSTEM VALUE VALUES ('b', 'two', 'QTY', NULL, 0, 2, 102, 'QTY: invalid input syntax for type integer: "two"', 'open');
INSERT INTO stage.orders_reject OVERRIDING SYSTEM VALUE VALUES ('c', '900', 'QTY', NULL, 0, 2, 103, NULL, 'open');
INSERT INTO stage.orders_reject OVERRIDING SYSTEM VALUE VALUES ('b', 'two', 'QTY', NULL, 0, 1, 2, 'QTY: invalid input syntax for type integer: "two"', 'superseded');
INSERT INTO stage.orders_reject OVERRIDING SYSTEM VALUE VALUES ('c', '900', 'QTY', NULL, 0, 1, 3, NULL, 'superseded');
INSERT INTO stage.orders_reject OVERRIDING SYSTEM VALUE VALUES ('a', '1', 'DUP', NULL, 1, 1, 1, NULL, 'superseded');
INSERT INTO stage.orders_reject OVERRIDING SYSTEM VALUE VALUES ('d', '800', 'QTY', NULL, 0, 3, 201, NULL, 'held');
SELECT pg_catalog.setval('dq.alert_outbox_outbox_id_seq', 1, false);
SELECT pg_catalog.setval('dq.etl_dq_alert_channel_id_seq', 1, false);
SELECT pg_catalog.setval('dq.run_log_run_id_seq', 3, true);
SELECT pg_catalog.setval('dq.run_requests_request_id_seq', 1, false);
SELECT pg_catalog.setval('stage.orders_reject_dq_reject_id_seq', 300, true);
ALTER TABLE ONLY dq.alert_outbox
    ADD CONSTRAINT alert_outbox_pkey PRIMARY KEY (outbox_id);
ALTER TABLE ONLY dq.cancellations
    ADD CONSTRAINT cancellations_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY dq.databasechangeloglock
    ADD CONSTRAINT databasechangeloglock_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dq.etl_dq_alert
    ADD CONSTRAINT etl_dq_alert_channel_name_key UNIQUE (channel_name);
ALTER TABLE ONLY dq.etl_dq_alert
    ADD CONSTRAINT etl_dq_alert_pkey PRIMARY KEY (channel_id);
ALTER TABLE ONLY dq.etl_dq_master
    ADD CONSTRAINT etl_dq_master_pkey PRIMARY KEY (dq_rule_id);
ALTER TABLE ONLY dq.etl_dq_rule_type
    ADD CONSTRAINT etl_dq_rule_type_pkey PRIMARY KEY (dq_rule_type);
ALTER TABLE ONLY dq.etl_rt_daily_jobs
    ADD CONSTRAINT etl_rt_daily_jobs_pkey PRIMARY KEY (etl_job_name);
ALTER TABLE ONLY dq.loads
    ADD CONSTRAINT loads_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY dq.open_alerts
    ADD CONSTRAINT open_alerts_pkey PRIMARY KEY (etl_job_name, channel_id, event, occasion);
ALTER TABLE ONLY dq.output_tables
    ADD CONSTRAINT output_tables_pkey PRIMARY KEY (output_table);
ALTER TABLE ONLY dq.qrtz_fired_triggers
    ADD CONSTRAINT qrtz_fired_triggers_pkey PRIMARY KEY (sched_name, entry_id);
ALTER TABLE ONLY dq.qrtz_job_details
    ADD CONSTRAINT qrtz_job_details_pkey PRIMARY KEY (sched_name, job_name, job_group);
ALTER TABLE ONLY dq.qrtz_locks
    ADD CONSTRAINT qrtz_locks_pkey PRIMARY KEY (sched_name, lock_name);
ALTER TABLE ONLY dq.qrtz_paused_trigger_grps
    ADD CONSTRAINT qrtz_paused_trigger_grps_pkey PRIMARY KEY (sched_name, trigger_group);
ALTER TABLE ONLY dq.qrtz_scheduler_state
    ADD CONSTRAINT qrtz_scheduler_state_pkey PRIMARY KEY (sched_name, instance_name);
ALTER TABLE ONLY dq.qrtz_simple_triggers
    ADD CONSTRAINT qrtz_simple_triggers_pkey PRIMARY KEY (sched_name, trigger_name, trigger_group);
ALTER TABLE ONLY dq.qrtz_triggers
    ADD CONSTRAINT qrtz_triggers_pkey PRIMARY KEY (sched_name, trigger_name, trigger_group);
ALTER TABLE ONLY dq.rule_history
    ADD CONSTRAINT rule_history_pkey PRIMARY KEY (dq_rule_id, rule_version);
ALTER TABLE ONLY dq.rule_results
    ADD CONSTRAINT rule_results_pkey PRIMARY KEY (run_id, dq_rule_id);
ALTER TABLE ONLY dq.run_log
    ADD CONSTRAINT run_log_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY dq.run_requests
    ADD CONSTRAINT run_requests_pkey PRIMARY KEY (request_id);
ALTER TABLE ONLY dq.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (etl_job_name);
ALTER TABLE ONLY dq.schema_version
    ADD CONSTRAINT schema_version_pkey PRIMARY KEY (version);
ALTER TABLE ONLY stage.orders_reject
    ADD CONSTRAINT orders_reject_dq_reject_id_key UNIQUE (dq_reject_id);
CREATE UNIQUE INDEX a_time_is_due_once ON dq.run_requests USING btree (etl_job_name, reason, due_at) WHERE (reason <> 'loader'::text);
CREATE INDEX alerts_by_age ON dq.alert_outbox USING btree (finished_at);
CREATE INDEX alerts_due ON dq.alert_outbox USING btree (channel_id, next_attempt_at) WHERE (status = 'pending'::text);
CREATE INDEX alerts_in_order ON dq.alert_outbox USING btree (channel_id, etl_job_name, outbox_id) WHERE (status = 'pending'::text);
CREATE INDEX alerts_refused ON dq.alert_outbox USING btree (channel_id) WHERE (status = 'refused'::text);
CREATE INDEX appended_by_delivery ON dq.appended_rows USING btree (delivery);
CREATE INDEX loads_by_job ON dq.loads USING btree (etl_job_name);
CREATE INDEX loads_by_stage ON dq.loads USING btree (stage_table);
CREATE INDEX open_requests_by_job ON dq.run_requests USING btree (etl_job_name, request_id) WHERE (outcome IS NULL);
CREATE INDEX published_runs_by_job ON dq.run_log USING btree (etl_job_name, run_id) WHERE (status = 'published'::text);
CREATE INDEX requests_by_age ON dq.run_requests USING btree (finished_at);
CREATE INDEX requests_by_run ON dq.run_requests USING btree (run_id);
CREATE INDEX results_by_rule ON dq.rule_results USING btree (dq_rule_id, run_id);
CREATE UNIQUE INDEX rule_type_name_ignores_case ON dq.etl_dq_rule_type USING btree (lower(dq_rule_type));
CREATE INDEX rules_by_stage ON dq.etl_dq_master USING btree (parse_ident(stage_table_name));
CREATE INDEX runs_by_batch ON dq.run_log USING btree (etl_job_name, batch_digest);
CREATE INDEX runs_by_job ON dq.run_log USING btree (etl_job_name, run_id);
CREATE INDEX runs_in_progress ON dq.run_log USING btree (run_id) WHERE (status = 'running'::text);
CREATE INDEX schedules_by_time ON dq.schedules USING btree (next_fire_at);
CREATE INDEX waiting_requests ON dq.run_requests USING btree (not_before, request_id) WHERE ((outcome IS NULL) AND (run_id IS NULL));
CREATE INDEX orders_reject_dq_run_id_idx ON stage.orders_reject USING btree (dq_run_id);
CREATE TRIGGER alert_on_outcome AFTER UPDATE OF status ON dq.run_log FOR EACH ROW WHEN ((old.status <> new.status)) EXECUTE FUNCTION dq.alert_on_run();
CREATE TRIGGER alert_on_start AFTER INSERT ON dq.run_log FOR EACH ROW EXECUTE FUNCTION dq.alert_on_run();
CREATE TRIGGER record_change AFTER INSERT OR DELETE OR UPDATE ON dq.etl_dq_master FOR EACH ROW EXECUTE FUNCTION dq.record_rule_change();
CREATE TRIGGER record_truncate BEFORE TRUNCATE ON dq.etl_dq_master FOR EACH STATEMENT EXECUTE FUNCTION dq.record_rule_change();
CREATE TRIGGER refuse_wrong_insert BEFORE INSERT ON dq.etl_dq_master FOR EACH ROW EXECUTE FUNCTION dq.refuse_wrong_rule();
CREATE TRIGGER refuse_wrong_update BEFORE UPDATE ON dq.etl_dq_master FOR EACH ROW WHEN (new.is_active) EXECUTE FUNCTION dq.refuse_wrong_rule();
ALTER TABLE ONLY dq.appended_rows
    ADD CONSTRAINT appended_rows_delivery_fkey FOREIGN KEY (delivery) REFERENCES dq.run_log(run_id) ON DELETE CASCADE;
ALTER TABLE ONLY dq.loads
    ADD CONSTRAINT loads_run_id_fkey FOREIGN KEY (run_id) REFERENCES dq.run_log(run_id) ON DELETE CASCADE;
ALTER TABLE ONLY dq.qrtz_simple_triggers
    ADD CONSTRAINT qrtz_simple_triggers_sched_name_trigger_name_trigger_group_fkey FOREIGN KEY (sched_name, trigger_name, trigger_group) REFERENCES dq.qrtz_triggers(sched_name, trigger_name, trigger_group);
ALTER TABLE ONLY dq.qrtz_triggers
    ADD CONSTRAINT qrtz_triggers_sched_name_job_name_job_group_fkey FOREIGN KEY (sched_name, job_name, job_group) REFERENCES dq.qrtz_job_details(sched_name, job_name, job_group);
ALTER TABLE ONLY dq.rule_results
    ADD CONSTRAINT rule_results_run_id_fkey FOREIGN KEY (run_id) REFERENCES dq.run_log(run_id) ON DELETE CASCADE;
ALTER TABLE ONLY dq.run_requests
    ADD CONSTRAINT run_requests_etl_job_name_fkey FOREIGN KEY (etl_job_name) REFERENCES dq.etl_rt_daily_jobs(etl_job_name) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dq.run_requests
    ADD CONSTRAINT run_requests_run_id_fkey FOREIGN KEY (run_id) REFERENCES dq.run_log(run_id) ON DELETE CASCADE;
