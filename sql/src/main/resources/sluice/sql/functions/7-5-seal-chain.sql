-- What files 7-5 to 7-7 hash is a stored format: a change to it breaks every seal in every database.
-- sluice verify compares their functions with the installed ones, so each body stands between plain double dollars.

CREATE OR REPLACE FUNCTION dq.hash_text(content text) RETURNS bytea LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT sha256(convert_to(content, CASE getdatabaseencoding() WHEN 'SQL_ASCII' THEN name 'SQL_ASCII' ELSE name 'UTF8' END))
$$;

CREATE OR REPLACE FUNCTION dq.seal_digest(seal dq.seals) RETURNS bytea LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN dq.hash_text(jsonb_build_array(
        seal.seal_id, seal.subject, seal.blanked, seal.run_id, seal.etl_job_name, seal.reject_table_name, seal.details,
        seal.sealed_by, extract(epoch FROM seal.sealed_at),
        (SELECT encode(sha256(string_agg(int8send(chunk) || sha256(digests), '' ORDER BY chunk)), 'hex')
         FROM dq.seal_chunks WHERE seal_id = seal.seal_id))::text);
END $$;

-- A seal joins the chain in two deferred steps. SET CONSTRAINTS can bring this one forward, but it puts off the next
-- again, so the chain is locked only at the very end of a commit and no open transaction holds up another.
CREATE OR REPLACE FUNCTION dq.queue_seal() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    SET CONSTRAINTS dq.link_seals DEFERRED;
    INSERT INTO dq.seal_queue VALUES (NEW.seal_id, dq.seal_digest(NEW));
    RETURN NULL;
END $$;

-- The first call links all of the transaction's seals, since moving the head once for each would take quadratic time.
CREATE OR REPLACE FUNCTION dq.link_seals() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off AS $$
DECLARE
    head dq.seal_head;
    queued record;
BEGIN
    IF NOT EXISTS (SELECT FROM dq.seal_queue WHERE seal_id = NEW.seal_id) THEN
        RETURN NULL;
    END IF;
    SELECT * INTO head FROM dq.seal_head WHERE only_row FOR UPDATE;
    IF NOT FOUND OR EXISTS (SELECT FROM dq.seal_chain WHERE link > head.link) THEN
        RAISE object_not_in_prerequisite_state
        USING MESSAGE = 'dq.seal_head is not the end of dq.seal_chain, so nothing can be sealed', HINT = 'Run sluice verify.';
    END IF;
    FOR queued IN
        WITH taken AS (DELETE FROM dq.seal_queue WHERE seal_id >= NEW.seal_id RETURNING *) SELECT * FROM taken ORDER BY seal_id
    LOOP
        head.link := head.link + 1;
        head.hash := sha256(head.hash || queued.digest);
        INSERT INTO dq.seal_chain VALUES (head.link, queued.seal_id, head.hash);
    END LOOP;
    UPDATE dq.seal_head SET link = head.link, hash = head.hash WHERE only_row;
    RETURN NULL;
END $$;
REVOKE ALL ON FUNCTION dq.queue_seal, dq.link_seals FROM PUBLIC;

DO $do$
BEGIN
    IF NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = 'dq.seals'::regclass AND tgname = 'queue_seal') THEN
        CREATE CONSTRAINT TRIGGER queue_seal AFTER INSERT ON dq.seals
        INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION dq.queue_seal();
    END IF;
    IF NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = 'dq.seal_queue'::regclass AND tgname = 'link_seals') THEN
        CREATE CONSTRAINT TRIGGER link_seals AFTER INSERT ON dq.seal_queue
        INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION dq.link_seals();
    END IF;
END $do$;

-- The changelog made the first seal before these functions were there.
WITH first AS (
    INSERT INTO dq.seal_chain
    SELECT 1, seal_id, sha256(dq.seal_digest(seal)) FROM dq.seals seal
    WHERE seal_id = 1 AND NOT EXISTS (SELECT FROM dq.seal_chain) AND (SELECT link FROM dq.seal_head) = 0
    RETURNING link, hash)
UPDATE dq.seal_head SET link = first.link, hash = first.hash FROM first;

CREATE OR REPLACE FUNCTION dq.before_sealing(subject text) RETURNS int8multirange LANGUAGE sql STABLE AS $$
    SELECT coalesce((SELECT details ->> $1 FROM dq.seals WHERE seal_id = 1), '{}')::int8multirange
$$;
COMMENT ON FUNCTION dq.before_sealing IS 'The IDs of the runs, or other rows, that are older than the chain.';

CREATE OR REPLACE FUNCTION dq.columns_of(relation regclass, but jsonb DEFAULT '[]') RETURNS text[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(SELECT attname::text FROM pg_attribute
                 WHERE attrelid = relation AND attnum > 0 AND NOT attisdropped AND NOT jsonb_exists(but, attname) ORDER BY attnum);
END $$;

CREATE OR REPLACE FUNCTION dq.row_digest(content text) RETURNS bytea LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT substr(dq.hash_text(content), 1, 16)
$$;

-- Turns a query for (id, digest) into one for rows of dq.seal_chunks. Its OFFSET leaves the hashing to parallel workers.
CREATE OR REPLACE FUNCTION dq.chunks_query(digests text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT format($sql$
        SELECT id >> 10, string_agg(entry, '')
        FROM (SELECT id::bigint, int2send((id::bigint & 1023)::smallint) || digest AS entry FROM (%s) digests OFFSET 0) entries
        GROUP BY 1$sql$, digests)
$$;

-- What each row must hash to. Its first seal counts, so deleting and inserting it again gains nothing, unless it was blanked.
CREATE OR REPLACE FUNCTION dq.sealed_rows(run bigint, subject text)
RETURNS TABLE (id bigint, digest bytea, blanked boolean, later_columns text[]) LANGUAGE sql STABLE AS $$
    SELECT DISTINCT ON (1) (chunk << 10) + get_byte(digests, at) * 256 + get_byte(digests, at + 1),
           substr(digests, at + 3, 16), blanked, later_columns
    FROM (SELECT seal_id, blanked, CASE WHEN $2 <> 'run' THEN dq.columns_of(('dq.' || $2)::regclass, details -> 'columns') END AS later_columns
          FROM dq.seals WHERE run_id = $1 AND subject = $2 OFFSET 0) seal,
         -- Fetched from TOAST once, rather than for each row.
         LATERAL (SELECT chunk, digests || ''::bytea AS digests FROM dq.seal_chunks WHERE seal_id = seal.seal_id OFFSET 0) chunks,
         generate_series(0, length(digests) - 18, 18) at
    ORDER BY 1, CASE WHEN blanked THEN -seal_id ELSE seal_id END
$$;

CREATE OR REPLACE FUNCTION dq.changed_rejects(run bigint, action text) RETURNS int8multirange LANGUAGE sql STABLE AS $$
    SELECT coalesce(range_agg(ids), '{}') FROM dq.reject_changes, unnest(reject_ids) ids WHERE run_id = $1 AND action = $2
$$;
