dq_rule_type: Period_Gaps
kind: set
dimension: completeness
description: >-
  The periods of a key follow each other with no time left uncovered. The rows that start after a gap fail. So does a
  period that cannot be read or ends before it starts, which covers nothing.
parameters:
  keys: {type: columns, optional: true, description: "Periods are compared within each key. By default, all are."}
  start: {type: column, description: When the period starts.}
  end: {type: column, description: When the period ends. A missing end is open.}
  ends: {type: choice, options: [exclusive, inclusive], default: exclusive, description: Whether a period includes its end.}
  unit: {type: interval, default: 1 day, description: "How long an inclusive end lasts: `1 day` for dates, `1 second` for ends such as 23:59:59."}
  max_gap: {type: interval, optional: true, description: The longest gap allowed.}
  date_format: {type: date_format, optional: true, description: "How text columns spell dates, if not as ISO."}
template: |
  SELECT {{row}}
  FROM (SELECT {{row}}, dq_start, dq_end,
               max(dq_end) FILTER (WHERE dq_start <= dq_end) OVER (
                 {{#keys}}{{#last}}PARTITION BY {{keys.partition}}{{/last}}{{/keys}}
                 ORDER BY dq_start GROUPS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS dq_reach
        FROM (SELECT {{stage}}.*, {{start.timestamp}} AS dq_start,
                     CASE WHEN {{end.missing}} THEN 'infinity' ELSE {{end.timestamp}} END AS dq_end
              FROM {{rows}} WHERE {{start.present}} {{#keys}}AND {{present}} {{/keys}} OFFSET 0) AS {{stage}}) AS {{stage}}
  WHERE (dq_start <= dq_end) IS NOT TRUE
     OR dq_start > dq_reach {{#ends.inclusive}}+ {{unit}}{{/ends.inclusive}} {{#max_gap}}+ {{max_gap}}{{/max_gap}}
message: "{{start}} to {{end}} is not a period, or leaves a gap after the earlier ones{{#keys}}{{#last}} of the same {{keys}}{{/last}}{{/keys}}"
examples:
  - params: {keys: [policy], start: since, end: until}
    pass:
      - {policy: A, since: "2024-01-01", until: "2024-02-01"}
      - {policy: A, since: "2024-02-01", until: "2024-03-01"}
      - {policy: B, since: "2024-06-01", until: null}
    fail:
      - {policy: A, since: "2024-03-02", until: null}
      - {policy: B, since: soon, until: null}
  - params: {keys: [policy], start: since, end: until}
    pass:
      - {policy: A, since: "2024-01-01", until: "2024-12-01"}
      - {policy: A, since: "2024-02-01", until: "2024-03-01"}
      - {policy: A, since: "2024-06-01", until: ""}
      - {policy: A, since: "2030-01-01", until: "2030-02-01"}
      - {policy: B, since: "2024-01-01", until: "2024-02-01"}
      - {policy: B, since: null, until: "2024-09-01"}
      - {policy: null, since: "2024-01-01", until: "2024-02-01"}
      - {policy: null, since: "2024-05-01", until: "2024-06-01"}
    fail:
      - {policy: B, since: "2024-02-01", until: later}
      - {policy: B, since: "2024-04-01", until: "2024-05-01"}
      - {policy: B, since: "2024-04-01", until: "2024-06-01"}
      - {policy: C, since: "2024-04-01", until: "2024-03-01"}
  - params: {start: since, end: until, ends: inclusive, max_gap: 2 days}
    types: {since: date, until: date}
    pass: [{since: "2024-01-01", until: "2024-01-31"}, {since: "2024-02-03", until: "2024-02-29"}]
    fail: [{since: "2024-03-04", until: "9999-12-31"}]
  - params: {start: since, end: until, ends: inclusive, unit: 1 second}
    pass: [{since: "2024-01-01 08:00", until: "2024-01-01 08:59:59"}, {since: "2024-01-01 09:00", until: "2024-01-01 09:59:59"}]
    fail: [{since: "2024-01-01 10:00:01", until: null}]
