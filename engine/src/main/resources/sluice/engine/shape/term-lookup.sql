WITH dq_terms AS (SELECT dq.words({{5}}) AS words, min(term COLLATE "C") AS term FROM ({{6}}) AS listed (term) GROUP BY 1)
SELECT dq_key AS {{4}}, term COLLATE "default", count(*) AS frequency
FROM (SELECT {{3}}, {{1}} FROM {{2}}) AS passed (dq_key, dq_text)
CROSS JOIN LATERAL dq.phrases(dq_text, (SELECT max(cardinality(words)) FROM dq_terms)) AS phrases (words)
JOIN dq_terms USING (words)
GROUP BY 1, 2
