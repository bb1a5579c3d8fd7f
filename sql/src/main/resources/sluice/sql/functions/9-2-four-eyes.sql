CREATE OR REPLACE FUNCTION dq.set_four_eyes(is_on boolean, reason text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF NOT dq.acts_as_owner() THEN
        RAISE insufficient_privilege USING MESSAGE = 'Only the owner of schema dq may switch four-eyes approval.';
    END IF;
    LOCK dq.etl_dq_master IN SHARE ROW EXCLUSIVE MODE;
    IF is_on = dq.four_eyes_is_on() THEN
        RETURN;
    ELSIF EXISTS (TABLE dq.pending_rules) THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = 'Changes in dq.pending_rules would take effect unapproved. Approve or refuse them first.';
    END IF;
    INSERT INTO dq.four_eyes_switches (is_on, reason) VALUES (is_on, reason);
    INSERT INTO dq.rule_reviews (dq_rule_id, rule_version, verdict)
    SELECT dq_rule_id, max(rule_version), 'standing' FROM dq.rule_history WHERE is_on GROUP BY dq_rule_id
    ON CONFLICT DO NOTHING;
END $$;
COMMENT ON FUNCTION dq.set_four_eyes IS 'Switches on or off the need for a second person to approve each change of a rule.';

-- Editors are kept out until the transaction ends, so the version that is decided on is still the latest.
CREATE OR REPLACE FUNCTION dq.take_pending_rule(rule text, version integer) RETURNS record LANGUAGE plpgsql AS $$
DECLARE
    pending dq.pending_rules;
BEGIN
    LOCK dq.etl_dq_master IN SHARE ROW EXCLUSIVE MODE;
    SELECT * INTO pending FROM dq.pending_rules WHERE dq_rule_id = rule;
    IF NOT FOUND THEN
        RAISE undefined_object USING MESSAGE = format('Rule %s has no pending change. See dq.pending_rules.', rule);
    ELSIF pending.rule_version IS DISTINCT FROM version THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = format(
            'The pending version of rule %s is %s, not %s. Read it in dq.pending_rules.', rule, pending.rule_version, version);
    END IF;
    RETURN pending;
END $$;
COMMENT ON FUNCTION dq.take_pending_rule IS 'For Sluice''s own use.';

CREATE OR REPLACE FUNCTION dq.approve_rule(rule text, version integer, reason text DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    pending record := dq.take_pending_rule(rule, version);
BEGIN
    IF session_user::text = ANY (pending.authors) THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('%s has had a hand in this change of rule %s, so someone else must approve it.', session_user, rule);
    END IF;
    INSERT INTO dq.rule_reviews (dq_rule_id, rule_version, verdict, reason) VALUES (rule, version, 'approved', reason);
END $$;
COMMENT ON FUNCTION dq.approve_rule IS 'Puts a version from dq.pending_rules into force. Its authors may not.';

CREATE OR REPLACE FUNCTION dq.refuse_rule(rule text, version integer, reason text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    pending record := dq.take_pending_rule(rule, version);
BEGIN
    IF coalesce(btrim(reason), '') = '' THEN
        RAISE check_violation USING MESSAGE = format('Give a reason for refusing the change of rule %s.', rule);
    END IF;
    INSERT INTO dq.rule_reviews (dq_rule_id, rule_version, verdict, reason) VALUES (rule, version, 'refused', reason);
    IF pending.approved IS NULL THEN
        DELETE FROM dq.etl_dq_master WHERE dq_rule_id = rule;
    ELSE
        EXECUTE (SELECT format('INSERT INTO dq.etl_dq_master (%1$s) SELECT %1$s FROM dq.approved_rules WHERE dq_rule_id = $1
                                ON CONFLICT (dq_rule_id) DO UPDATE SET (%1$s) = ROW(excluded.*)',
                               string_agg(quote_ident(attname), ', ' ORDER BY attnum))
                 FROM pg_attribute WHERE attrelid = 'dq.etl_dq_master'::regclass AND attnum > 0 AND NOT attisdropped)
        USING rule;
    END IF;
    INSERT INTO dq.rule_reviews (dq_rule_id, rule_version, verdict)
    SELECT rule, max(rule_version), 'standing' FROM dq.rule_history WHERE dq_rule_id = rule;
END $$;
COMMENT ON FUNCTION dq.refuse_rule IS 'Refuses or withdraws a version from dq.pending_rules, and puts the rule back as it was approved.';

REVOKE ALL ON FUNCTION dq.take_pending_rule, dq.approve_rule, dq.refuse_rule FROM PUBLIC;
