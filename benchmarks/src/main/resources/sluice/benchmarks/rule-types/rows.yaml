# Cases for the types that judge a row, over stage.sql. RuleCase describes the keys.

- dq_rule_type: Row_Level_DQ_Reject
  dq_rule: quantity !~ '^[0-9]+$' OR quantity::int > 500
  by_hand: |
    SELECT id FROM stage.orders
    WHERE quantity !~ '^[0-9]+$' OR quantity::int > 500

- dq_rule_type: De_Dupe_Check
  rule_params: {keys: [order_id], order_by: id}
  by_hand: |
    SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY order_id ORDER BY id) AS n FROM stage.orders) ranked
    WHERE n > 1

- dq_rule_type: Not_Null
  rule_params: {columns: [warehouse]}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE warehouse IS NULL OR btrim(warehouse) = ''

- dq_rule_type: Foreign_Key
  rule_params: {columns: [customer_id], ref_table: stage.customers, ref_columns: [id]}
  by_hand: |
    SELECT id FROM stage.orders o
    WHERE NOT EXISTS (SELECT FROM stage.customers c WHERE c.id::text = o.customer_id)

- dq_rule_type: Format
  variant: pattern
  rule_params: {column: sku, pattern: "SKU-[0-9]{5}"}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE sku !~ '^SKU-[0-9]{5}$'

- dq_rule_type: Format
  variant: email
  rule_params: {column: email, as: email}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE email !~ '^[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+\.[A-Za-z]{2,}$'

- dq_rule_type: Range
  rule_params: {column: quantity, min: 1, max: 500}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN quantity ~ '^-?[0-9]+([.][0-9]+)?$' THEN quantity::numeric NOT BETWEEN 1 AND 500 ELSE true END

- dq_rule_type: Allowed_Values
  rule_params: {column: status, values: [NEW, PAID, SHIPPED, CLOSED]}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE status NOT IN ('NEW', 'PAID', 'SHIPPED', 'CLOSED')

- dq_rule_type: Required_With
  rule_params: {columns: [warehouse], with: [shipped_on]}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE btrim(shipped_on) <> '' AND coalesce(btrim(warehouse), '') = ''

- dq_rule_type: Mutually_Exclusive
  rule_params: {columns: [voucher, gift_card]}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE btrim(voucher) <> '' AND btrim(gift_card) <> ''

- dq_rule_type: Any_Present
  rule_params: {columns: [voucher, gift_card]}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE coalesce(btrim(voucher), '') = '' AND coalesce(btrim(gift_card), '') = ''

- dq_rule_type: Length
  rule_params: {column: postal_code, min: 4, max: 10}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE length(postal_code) NOT BETWEEN 4 AND 10

- dq_rule_type: Forbidden_Values
  rule_params: {column: status, values: [TEST, VOID]}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE status IN ('TEST', 'VOID')

- dq_rule_type: Pattern_Absent
  rule_params: {column: note, pattern: "[0-9]{3}-[0-9]{2}-[0-9]{4}"}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE note ~ '[0-9]{3}-[0-9]{2}-[0-9]{4}'

- dq_rule_type: Compare_Columns
  rule_params: {column: paid, operator: "<=", other_column: total, as: number}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN paid ~ '^-?[0-9]+([.][0-9]+)?$' AND total ~ '^-?[0-9]+([.][0-9]+)?$'
               THEN paid::numeric > total::numeric ELSE true END

- dq_rule_type: Sum_Of_Columns
  rule_params: {columns: [net, tax], total: paid, tolerance: 0.01}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN net ~ '^-?[0-9]+([.][0-9]+)?$' AND tax ~ '^-?[0-9]+([.][0-9]+)?$' AND paid ~ '^-?[0-9]+([.][0-9]+)?$'
               THEN abs(net::numeric + tax::numeric - paid::numeric) > 0.01 ELSE true END

- dq_rule_type: Not_In_Future
  rule_params: {column: ordered_on}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN ordered_on ~ '^\d{4}-\d\d-\d\d$' THEN ordered_on::date > '2024-03-15' ELSE true END

- dq_rule_type: Age
  rule_params: {column: born_on, min: 18 years, max: 120 years}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN born_on ~ '^\d{4}-\d\d-\d\d$' THEN born_on::date NOT BETWEEN '1904-03-15' AND '2006-03-15' ELSE true END

- dq_rule_type: Date_Order
  rule_params: {columns: [ordered_on, shipped_on], as: date}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN ordered_on ~ '^\d{4}-\d\d-\d\d$' AND (shipped_on IS NULL OR shipped_on ~ '^\d{4}-\d\d-\d\d$')
               THEN ordered_on::date > shipped_on::date ELSE true END

- dq_rule_type: Precision_Scale
  rule_params: {column: net, precision: 8, scale: 2}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE net !~ '^-?[0-9]{1,6}([.][0-9]{1,2})?$'

- dq_rule_type: Castable
  rule_params: {column: quantity, type: integer}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE NOT pg_input_is_valid(quantity, 'integer')

- dq_rule_type: Valid_JSON
  rule_params: {column: attributes}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE attributes IS NOT JSON

- dq_rule_type: JSON_Keys
  rule_params: {column: attributes, keys: [channel, visit]}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN attributes IS JSON OBJECT THEN NOT attributes::jsonb ?& '{channel,visit}' ELSE true END

- dq_rule_type: Whitespace
  rule_params: {column: customer_name}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE customer_name <> btrim(customer_name) OR customer_name LIKE '%  %'

- dq_rule_type: Control_Characters
  rule_params: {column: note}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE note ~ '[[:cntrl:]]'

- dq_rule_type: Mojibake
  rule_params: {column: city}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE city ~ '[ÂÃ][\u0080-\u00bf]|â€|\ufffd'

- dq_rule_type: Placeholder
  rule_params: {column: phone}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE lower(btrim(phone)) IN ('n/a', 'none', 'null', 'unknown', 'tbd', '-', '?', 'xxx', '9999-12-31')

- dq_rule_type: Letter_Case
  rule_params: {column: sku, case: upper}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE sku <> upper(sku)

- dq_rule_type: Fuzzy_Match_Column
  rule_params: {column: account_name, other_column: customer_name}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE dq.similarity(account_name, customer_name) < 0.8

- dq_rule_type: Fuzzy_Match_List
  rule_params: {column: status, values: [NEW, PAID, SHIPPED, CLOSED]}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE status NOT IN ('NEW', 'PAID', 'SHIPPED', 'CLOSED')
      AND NOT EXISTS (SELECT FROM unnest('{NEW,PAID,SHIPPED,CLOSED}'::text[]) known WHERE dq.similarity(status, known) >= 0.8)

- dq_rule_type: Phone
  rule_params: {column: phone}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE phone !~ '^[+]?[0-9 ()./-]{7,20}$'

- dq_rule_type: IBAN
  rule_params: {column: iban}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN iban ~ '^[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}$'
               THEN (SELECT string_agg(CASE WHEN c > '9' THEN (ascii(c) - 55)::text ELSE c END, '')
                     FROM string_to_table(substr(iban, 5) || left(iban, 4), NULL) c)::numeric % 97 <> 1
               ELSE true END

- dq_rule_type: Card_Number
  rule_params: {column: card}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN card ~ '^[0-9]{12,19}$'
               THEN (SELECT sum(CASE WHEN i % 2 = 1 THEN d::int ELSE d::int * 2 % 10 + d::int / 5 END)
                     FROM string_to_table(reverse(card), NULL) WITH ORDINALITY digits (d, i)) % 10 <> 0
               ELSE true END

- dq_rule_type: ISBN
  rule_params: {column: isbn}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN isbn ~ '^97[89][0-9]{10}$'
               THEN (SELECT sum(substr(isbn, i, 1)::int * (3 - i % 2 * 2)) FROM generate_series(1, 13) i) % 10 <> 0
               ELSE true END

- dq_rule_type: EAN
  rule_params: {column: ean}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE CASE WHEN ean ~ '^[0-9]{13}$'
               THEN (SELECT sum(substr(ean, i, 1)::int * (3 - i % 2 * 2)) FROM generate_series(1, 13) i) % 10 <> 0
               ELSE true END

- dq_rule_type: Country_Code
  rule_params: {column: country}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE country NOT IN ('AT', 'BE', 'CH', 'DE', 'DK', 'ES', 'FR', 'GB', 'IT', 'NL', 'PL', 'US')

- dq_rule_type: Currency_Code
  rule_params: {column: currency}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE currency NOT IN ('AUD', 'CAD', 'CHF', 'CNY', 'DKK', 'EUR', 'GBP', 'JPY', 'PLN', 'SEK', 'USD')

- dq_rule_type: Postal_Code
  rule_params: {column: postal_code, country_column: country}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE postal_code !~ CASE country WHEN 'DE' THEN '^[0-9]{5}$' WHEN 'FR' THEN '^[0-9]{5}$'
                         WHEN 'US' THEN '^[0-9]{5}(-[0-9]{4})?$' WHEN 'NL' THEN '^[0-9]{4} ?[A-Z]{2}$' END

- dq_rule_type: IP_Address
  rule_params: {column: ip}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE NOT pg_input_is_valid(ip, 'inet')

- dq_rule_type: URL
  rule_params: {column: url}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE url !~ '^https?://[A-Za-z0-9.-]+(:[0-9]+)?([/?#]\S*)?$'

- dq_rule_type: Fits_Table
  setup: CREATE TABLE stage.order_lines (order_id varchar(12) NOT NULL, quantity integer, total numeric(10,2))
  rule_params: {table: stage.order_lines}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE order_id IS NULL OR length(order_id) > 12
       OR NOT pg_input_is_valid(quantity, 'integer') OR NOT pg_input_is_valid(total, 'numeric(10,2)')
