-- Top values, shapes and quantiles come from all the values or from a sample. A step that is not used is not run.
WITH counted AS MATERIALIZED (
    SELECT {{1}} COLLATE "C" AS v, count(*) AS n FROM stage.orders WHERE {{1}} <> '' GROUP BY 1
), sampled AS MATERIALIZED (
    SELECT {{1}} COLLATE "C" AS v, count(*) AS n FROM stage.orders TABLESAMPLE BERNOULLI ({{3}}) WHERE {{1}} <> '' GROUP BY 1
)
SELECT sum(n), count(*), count(*) FILTER (WHERE n = 1), min(length(v)), max(length(v)), sum(length(v) * n), min({{2}}), max({{2}}),
       ARRAY(SELECT v FROM {{5}} ORDER BY n DESC LIMIT 5),
       ARRAY(SELECT translate(v, '012345678BCDEFGHIJKLMNOPQRSTUVWXYZbcdefghijklmnopqrstuvwxyz', '999999999' || repeat('A', 25) || repeat('a', 25))
             FROM {{5}} GROUP BY 1 ORDER BY sum(n) DESC LIMIT 5),
       ARRAY(SELECT min(x) FROM (SELECT {{2}} AS x, sum(n) OVER (ORDER BY {{2}}) / sum(n) OVER () AS share FROM {{5}} WHERE {{4}}) ranked
             GROUP BY floor(share * 100))
FROM counted
