--liquibase formatted sql

--changeset sluice:knowledge splitStatements:false
CREATE TABLE dq.etl_dq_domain (
    domain_name     text PRIMARY KEY CONSTRAINT domain_name_is_not_blank CHECK (btrim(domain_name) <> ''),
    description     text,
    valid_if        text,
    reference_query text,
    output_format   text CONSTRAINT output_format_is_upper_lower_or_capitalize CHECK (output_format IN ('upper', 'lower', 'capitalize')),
    correct_at      numeric NOT NULL DEFAULT 0.8,
    suggest_at      numeric NOT NULL DEFAULT 0.6,
    parts           text[] CONSTRAINT parts_are_two_or_more CHECK (cardinality(parts) >= 2 AND array_position(parts, NULL) IS NULL),
    CONSTRAINT suggest_at_is_above_0_and_at_most_correct_at_and_1 CHECK (0 < suggest_at AND suggest_at <= correct_at AND correct_at <= 1)
);
COMMENT ON TABLE dq.etl_dq_domain IS 'A kind of value, such as a country, that Domain_Cleanse rules know columns by.';
COMMENT ON COLUMN dq.etl_dq_domain.valid_if IS 'A SQL condition on the text called value, or on a composite''s parts by their names.';
COMMENT ON COLUMN dq.etl_dq_domain.reference_query IS 'A query, or a table''s name. It gives value and optionally corrected_to, or a column for each part.';
COMMENT ON COLUMN dq.etl_dq_domain.correct_at IS 'The confidence from which a misspelling is corrected. 1 corrects none.';
COMMENT ON COLUMN dq.etl_dq_domain.suggest_at IS 'The similarity from which a valid value is suggested.';
COMMENT ON COLUMN dq.etl_dq_domain.parts IS 'For a composite: the domains of its parts. Its values are the parts joined by " | ".';

CREATE TABLE dq.etl_dq_domain_value (
    domain_name  text NOT NULL REFERENCES dq.etl_dq_domain ON UPDATE CASCADE ON DELETE CASCADE,
    value        text NOT NULL CONSTRAINT value_is_not_blank CHECK (btrim(value) <> ''),
    corrected_to text CONSTRAINT corrected_to_is_not_blank CHECK (btrim(corrected_to) <> ''),
    is_invalid   boolean NOT NULL DEFAULT false,
    PRIMARY KEY (domain_name, value)
);
COMMENT ON TABLE dq.etl_dq_domain_value IS 'A valid value; with corrected_to, a synonym; with is_invalid, an invalid value; with both, a known error.';

CREATE TABLE dq.etl_dq_domain_term (
    domain_name text NOT NULL REFERENCES dq.etl_dq_domain ON UPDATE CASCADE ON DELETE CASCADE,
    term        text NOT NULL CONSTRAINT term_is_not_blank CHECK (btrim(term) <> ''),
    replacement text NOT NULL,
    PRIMARY KEY (domain_name, term)
);
COMMENT ON TABLE dq.etl_dq_domain_term IS 'Whole words to replace inside a value, in any letter case.';

CREATE TABLE dq.etl_dq_domain_refusal (
    domain_name text NOT NULL REFERENCES dq.etl_dq_domain ON UPDATE CASCADE ON DELETE CASCADE,
    value       text NOT NULL,
    is_not      text NOT NULL,
    PRIMARY KEY (domain_name, value, is_not)
);
COMMENT ON TABLE dq.etl_dq_domain_refusal IS 'A value that only resembles another, and is never corrected to it or suggested for it.';

CREATE TABLE dq.domain_versions (
    domain_name    text PRIMARY KEY,
    version        bigint NOT NULL,
    transaction_id bigint NOT NULL
);
COMMENT ON TABLE dq.domain_versions IS 'Each transaction that changes a domain raises its version by one. Deleted domains stay.';

CREATE TABLE dq.domain_history (
    change_id   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    domain_name text NOT NULL,
    version     bigint NOT NULL,
    action      text NOT NULL CHECK (action IN ('added', 'removed')),
    entry       jsonb,
    changed_by  text NOT NULL DEFAULT session_user,
    changed_at  timestamptz NOT NULL DEFAULT now()
);
COMMENT ON TABLE dq.domain_history IS 'Each row that a domain gained or lost. An update is both. entry is NULL once erased.';

CREATE TABLE dq.cleansing_results (
    run_id         bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    dq_rule_id     text NOT NULL,
    domain_name    text NOT NULL,
    domain_version bigint NOT NULL,
    rows_correct   bigint NOT NULL,
    rows_corrected bigint NOT NULL,
    rows_suggested bigint NOT NULL,
    rows_new       bigint NOT NULL,
    rows_invalid   bigint NOT NULL,
    values_read    bigint NOT NULL,
    values_matched bigint NOT NULL,
    values_cached  bigint NOT NULL,
    PRIMARY KEY (run_id, dq_rule_id)
);
COMMENT ON TABLE dq.cleansing_results IS 'The counts of each Domain_Cleanse rule in each run.';
COMMENT ON COLUMN dq.cleansing_results.values_matched IS 'The distinct values that this run looked up in the fuzzy index. values_cached were spared that.';

CREATE TABLE dq.value_changes (
    run_id       bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    etl_job_name text NOT NULL,
    dq_rule_id   text NOT NULL,
    column_name  text NOT NULL,
    determinant  text,
    source       text,
    output       text,
    suggested    text,
    status       text NOT NULL CHECK (status IN ('corrected', 'suggested', 'new', 'invalid')),
    confidence   real,
    reason       text NOT NULL,
    row_count    bigint NOT NULL
);
CREATE INDEX value_changes_by_run ON dq.value_changes (run_id);
COMMENT ON TABLE dq.value_changes IS 'Each distinct value that a run changed or doubted. Sensitive and erased values are ***.';

CREATE TABLE dq.value_suggestions (
    suggestion_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    domain_name   text NOT NULL REFERENCES dq.etl_dq_domain ON UPDATE CASCADE ON DELETE CASCADE,
    etl_job_name  text,
    value         text NOT NULL,
    suggested     text,
    confidence    real,
    reason        text NOT NULL,
    row_count     bigint NOT NULL,
    status        text NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'approved', 'refused')),
    decided_by    text,
    decided_at    timestamptz
);
CREATE INDEX value_suggestions_by_value ON dq.value_suggestions (domain_name, value);
COMMENT ON TABLE dq.value_suggestions IS 'What stewards are asked: is value a form of suggested or, where that is NULL, valid in itself? Discovery''s have no job.';

CREATE TABLE dq.cleansing_cache (
    etl_job_name text NOT NULL,
    domain_name  text NOT NULL REFERENCES dq.etl_dq_domain ON UPDATE CASCADE ON DELETE CASCADE,
    fingerprint  text NOT NULL,
    source       text NOT NULL,
    verdict      jsonb NOT NULL
);
CREATE INDEX cleansing_cache_by_job ON dq.cleansing_cache (etl_job_name, domain_name);
COMMENT ON TABLE dq.cleansing_cache IS 'What the fuzzy index made of a value, while the domain''s content has this fingerprint. It may be emptied at any time.';
