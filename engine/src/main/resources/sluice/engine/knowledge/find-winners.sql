TRUNCATE {{1}};
INSERT INTO {{1}}
SELECT {{3}}, value, votes / cast_votes, votes >= {{5}} AND votes >= {{6}} * cast_votes AND 2 * votes > cast_votes, votes < cast_votes
FROM (SELECT DISTINCT ON ({{3}}) {{3}}, {{4}} AS value, sum(dq_votes) AS votes, count(*) OVER whole AS kinds,
             sum(sum(dq_votes)) FILTER (WHERE num_nulls({{4}}) = 0) OVER whole AS cast_votes
      FROM {{2}} GROUP BY {{3}}, {{4}} WINDOW whole AS (PARTITION BY {{3}})
      ORDER BY {{3}}, num_nulls({{4}}), sum(dq_votes) DESC) AS leaders
WHERE kinds > 1;
ANALYZE {{1}}
