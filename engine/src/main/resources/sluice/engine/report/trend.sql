SELECT starts, rows_read, rows_rejected, share.percent,
       100 * share.percent / nullif(max(share.percent) OVER (), 0) AS bar, max(share.percent) OVER () AS percent_peak
FROM (SELECT starts::date, sum(rows_read) AS rows_read, sum(rows_rejected) AS rows_rejected
      FROM generate_series(date_trunc({{1}}, {{2}}::timestamp), {{3}}::timestamp, ('1 ' || {{1}})::interval) starts
      LEFT JOIN (SELECT * FROM dq.job_trends WHERE {{4}} AND run_date BETWEEN {{2}} AND {{3}}) trend
          ON date_trunc({{1}}, run_date::timestamp) = starts
      GROUP BY 1 ORDER BY 1 DESC LIMIT 92) buckets,
LATERAL (SELECT 100 * rows_rejected / nullif(rows_read, 0) AS percent) share
ORDER BY starts
