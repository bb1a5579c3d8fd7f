dq_rule_type: Overlapping_Periods
kind: set
dimension: consistency
description: >-
  No two periods of a key share a moment. Both rows of an overlap fail. So does a period that cannot be read or ends
  before it starts, which is not held against the others.
parameters:
  keys: {type: columns, optional: true, description: "Periods are compared within each key. By default, all are."}
  start: {type: column, description: When the period starts.}
  end: {type: column, description: When the period ends. A missing end is open.}
  ends: {type: choice, options: [exclusive, inclusive], default: exclusive, description: Whether a period includes its end.}
  date_format: {type: date_format, optional: true, description: "How text columns spell dates, if not as ISO."}
# In order of start, a period overlaps another only if it meets the furthest end so far or the very next start. Periods
# that hold no moment are sorted apart, so that they hide no neighbour.
template: |
  SELECT {{row}}
  FROM (SELECT {{row}}, dq_start, dq_end, max(dq_end) OVER dq_earlier AS dq_reach, lead(dq_start) OVER dq_earlier AS dq_next
        FROM (SELECT {{stage}}.*, {{start.timestamp}} AS dq_start,
                     CASE WHEN {{end.missing}} THEN 'infinity' ELSE {{end.timestamp}} END AS dq_end
              FROM {{rows}} WHERE {{start.present}} {{#keys}}AND {{present}} {{/keys}} OFFSET 0) AS {{stage}}
        WINDOW dq_earlier AS (
          PARTITION BY {{#keys}}{{#last}}{{keys.partition}},{{/last}}{{/keys}}
                       dq_start {{#ends.inclusive}}<={{/ends.inclusive}}{{#ends.exclusive}}<{{/ends.exclusive}} dq_end
          ORDER BY dq_start ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)) AS {{stage}}
  WHERE (dq_start <= dq_end) IS NOT TRUE
     {{#ends.inclusive}}OR dq_start <= dq_reach OR dq_next <= dq_end{{/ends.inclusive}}
     {{#ends.exclusive}}OR dq_start < dq_end AND (dq_start < dq_reach OR dq_next < dq_end){{/ends.exclusive}}
message: "{{start}} to {{end}} is not a period, or overlaps another{{#keys}}{{#last}} of the same {{keys}}{{/last}}{{/keys}}"
examples:
  - params: {keys: [room], start: arrives, end: leaves}
    pass:
      - {room: A, arrives: "2024-03-01", leaves: "2024-03-05"}
      - {room: A, arrives: "2024-03-05", leaves: null}
    fail:
      - {room: B, arrives: "2024-03-01", leaves: "2024-03-31"}
      - {room: B, arrives: "2024-03-02", leaves: "2024-03-03"}
      - {room: B, arrives: "2024-03-10", leaves: "2024-03-12"}
      - {room: A, arrives: "2024-03-02", leaves: soon}
  - params: {keys: [room], start: arrives, end: leaves}
    pass:
      - {room: A, arrives: "2024-03-02", leaves: "2024-03-02"}
      - {room: A, arrives: null, leaves: "2024-03-09"}
      - {room: null, arrives: "2024-03-01", leaves: "2024-03-05"}
      - {room: null, arrives: "2024-03-01", leaves: "2024-03-05"}
      - {room: B, arrives: "2024-03-01", leaves: "2024-03-31"}
    fail:
      - {room: A, arrives: "2024-03-01", leaves: ""}
      - {room: A, arrives: "2030-01-01", leaves: "2030-01-02"}
      - {room: B, arrives: "2024-03-09", leaves: "2024-03-02"}
      - {room: B, arrives: "2024-02-30", leaves: "2024-03-02"}
      - {room: C, arrives: "2024-03-01 10:00", leaves: "2024-03-01 11:00"}
      - {room: C, arrives: "2024-03-01 10:00", leaves: "2024-03-01 11:00"}
  - params: {start: since, end: until, ends: inclusive}
    types: {since: date, until: date}
    pass: [{since: "2024-01-01", until: "2024-01-31"}]
    fail: [{since: "2024-02-01", until: "2024-02-29"}, {since: "2024-02-29", until: "2024-02-29"}]
