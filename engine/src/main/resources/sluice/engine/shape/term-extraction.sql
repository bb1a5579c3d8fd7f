WITH dq_texts AS (SELECT dq_text, count(*) AS dq_rows FROM (SELECT {{1}} FROM {{2}}) AS passed (dq_text) GROUP BY 1),
dq_counted AS (
    SELECT words, sum(dq_rows * times) AS frequency, sum(dq_rows) AS rows
    FROM dq_texts, LATERAL (SELECT words, count(*) FROM dq.phrases(dq_text, {{3}}) AS phrases (words) GROUP BY 1) AS found (words, times)
    GROUP BY words HAVING sum(dq_rows * times) >= {{4}})
SELECT term COLLATE "default", frequency::bigint, rows::bigint,
       round(frequency * ln((SELECT sum(dq_rows) FROM dq_texts) / rows), 4) AS tfidf
FROM dq_counted, array_to_string(words, ' ') AS term
WHERE NOT EXISTS (SELECT FROM unnest(words) AS word WHERE {{5}} OR length(word) = 1 AND word < 'zz' OR word ~ '^[0-9.-]+$')
  AND NOT EXISTS (SELECT FROM ({{6}}) AS excluded (name) WHERE name = term)
