-- {{1}} is the column, {{2}} its reading as its type, and {{3}} the share of rows that shapes and quantiles are taken from.
WITH counted AS MATERIALIZED (
    SELECT {{1}} COLLATE "C" AS v, count(*) AS n FROM stage.orders WHERE {{1}} <> '' GROUP BY 1
), sampled AS MATERIALIZED (
    SELECT v, n FROM counted WHERE {{3}} = 100
    UNION ALL
    SELECT {{1}} COLLATE "C", count(*) FROM stage.orders TABLESAMPLE BERNOULLI ({{3}}) WHERE {{3}} < 100 AND {{1}} <> '' GROUP BY 1
)
SELECT sum(n), count(*), count(*) FILTER (WHERE n = 1), min(length(v)), max(length(v)), sum(length(v) * n), min({{2}}), max({{2}}),
       ARRAY(SELECT v FROM sampled ORDER BY n DESC LIMIT 5),
       ARRAY(SELECT translate(v, '012345678BCDEFGHIJKLMNOPQRSTUVWXYZbcdefghijklmnopqrstuvwxyz', '999999999' || repeat('A', 25) || repeat('a', 25))
             FROM sampled GROUP BY 1 ORDER BY sum(n) DESC LIMIT 5),
       ARRAY(SELECT min(x) FROM (SELECT {{2}} AS x, sum(n) OVER (ORDER BY {{2}}) / sum(n) OVER () AS share FROM sampled WHERE {{4}}) ranked
             GROUP BY floor(share * 100))
FROM counted
