-- Every row of one value in so many, chosen by hash, so that a value's repeats are all seen or all unseen.
SELECT place, count(*), count(*) FILTER (WHERE n = 1), sum(n), max(n)
FROM (SELECT place, hash, count(*) AS n
      FROM {{1}}, unnest(ARRAY[{{2}}]) WITH ORDINALITY hashes (hash, place)
      WHERE ({{3}}) AND hash & {{4}} = 0
      GROUP BY place, hash) slice
GROUP BY place
