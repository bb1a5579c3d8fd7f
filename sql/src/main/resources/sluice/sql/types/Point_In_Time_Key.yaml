dq_rule_type: Point_In_Time_Key
kind: row
dimension: integrity
description: >-
  The key exists in another table, in a version that is valid at the row's date. A version with no start or no end is
  open on that side. One whose dates cannot be read, or are out of order, is never valid.
parameters:
  columns: {type: columns, description: The key on the stage.}
  at: {type: column, description: The date or time at which the key must be valid.}
  ref_table: {type: table, description: The table or view of versions.}
  ref_columns: {type: columns, of: ref_table, matches: columns, description: "Its key, in the same order."}
  valid_from: {type: column, of: ref_table, description: When a version starts.}
  valid_to: {type: column, of: ref_table, description: When a version ends.}
  ends: {type: choice, options: [exclusive, inclusive], default: exclusive, description: Whether a period includes its end.}
  unit: {type: interval, default: 1 day, description: "How long an inclusive end lasts: `1 day` for dates, `1 second` for ends such as 23:59:59."}
  date_format: {type: date_format, optional: true, description: "How text columns spell dates, if not as ISO."}
# A key's versions become one multirange, which is searched by halves. A join to the versions themselves would try each
# of them on each of the key's rows.
template: |
  {{columns.all_present}} AND {{at.present}}
  AND NOT EXISTS (
    SELECT
    FROM (SELECT {{ref_columns.keys}}, range_agg(tstzrange(dq_from, dq_to)) AS dq_valid
          FROM (SELECT {{ref_columns}},
                       CASE WHEN {{valid_from.missing}} THEN '-infinity' ELSE {{valid_from.timestamp}} END AS dq_from,
                       CASE WHEN {{valid_to.missing}} THEN 'infinity'
                            ELSE {{valid_to.timestamp}} {{#ends.inclusive}}+ {{unit}}{{/ends.inclusive}} END AS dq_to
                FROM {{ref_table}} OFFSET 0) AS dq_ref_table
          WHERE dq_from < dq_to
          GROUP BY {{ref_columns.keys}}) AS dq_ref_table
    WHERE {{ref_columns.match}} AND dq_valid @> {{at.timestamp}})
message: "{{columns}} is not in {{ref_table}} as of {{at}}"
examples:
  - params: {columns: [sku], at: sold, ref_table: prices, ref_columns: [sku], valid_from: since, valid_to: until}
    tables:
      prices:
        - {sku: A, since: "2024-01-01", until: "2024-02-01"}
        - {sku: A, since: "2024-03-01", until: null}
    pass: [{sku: A, sold: "2024-01-01"}, {sku: A, sold: "2030-01-01"}, {sku: A, sold: null}, {sku: null, sold: "2024-02-10"}]
    fail: [{sku: A, sold: "2024-02-01"}, {sku: A, sold: "2023-12-31"}, {sku: B, sold: "2024-01-10"}, {sku: A, sold: soon}]
  - params: {columns: [item], at: sold, ref_table: prices, ref_columns: [id], valid_from: since, valid_to: until, ends: inclusive}
    types: {since: date, until: date, sold: timestamp}
    tables:
      prices:
        - {id: 7, since: null, until: "2024-01-31"}
        - {id: 8, since: "2024-03-01", until: "2024-01-01"}
    pass: [{item: "007", sold: "2024-01-31 23:30"}, {item: "7", sold: "1999-01-01"}]
    fail: [{item: "7", sold: "2024-02-01"}, {item: "8", sold: "2024-02-01"}, {item: x, sold: "2024-01-10"}]
  - params: {columns: [sku], at: sold, ref_table: prices, ref_columns: [sku], valid_from: since, valid_to: until, date_format: DD/MM/YYYY}
    tables: {prices: [{sku: A, since: 01/02/2024, until: ""}, {sku: B, since: 01/02/2024, until: never}]}
    pass: [{sku: A, sold: 02/02/2024}]
    fail: [{sku: A, sold: 03/01/2024}, {sku: B, sold: 02/02/2024}]
