SELECT conname, columns,
       CASE contype WHEN 'c' THEN format('(%s) IS FALSE', pg_get_expr(conbin, conrelid))
            ELSE format('%s AND NOT EXISTS (SELECT FROM %s AS dq_parent WHERE %s)', present, confrelid::regclass, matched) END
FROM pg_constraint,
     LATERAL (SELECT coalesce(array_agg(own.attname::text ORDER BY place), '{}') AS columns,
                     string_agg(format('dq_target.%I IS NOT NULL', own.attname), ' AND ') AS present,
                     string_agg(format('dq_parent.%I = dq_target.%I', parent.attname, own.attname), ' AND ')
                         FILTER (WHERE contype = 'f' AND parent.attname IS NOT NULL) AS matched
              FROM unnest(conkey, confkey) WITH ORDINALITY AS pair (own_number, parent_number, place)
              JOIN pg_attribute own ON (own.attrelid, own.attnum) = (conrelid, own_number)
              LEFT JOIN pg_attribute parent ON (parent.attrelid, parent.attnum) = (confrelid, parent_number)) AS named
-- A key to the table itself may be met by another row of the same load.
WHERE conrelid = {{1}} AND (contype = 'c' OR (contype = 'f' AND conparentid = 0 AND confrelid <> conrelid))
ORDER BY conname
