SELECT ARRAY(SELECT attname::text FROM unnest(indkey) WITH ORDINALITY AS key (number, place)
             JOIN pg_attribute ON (attrelid, attnum) = (indrelid, number)
             WHERE place <= indnkeyatts ORDER BY place)
FROM pg_index
WHERE indrelid = {{1}} AND indisunique AND indpred IS NULL AND indexprs IS NULL
ORDER BY indisprimary DESC, indexrelid
