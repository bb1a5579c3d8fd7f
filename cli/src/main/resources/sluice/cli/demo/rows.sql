WITH routed AS (
    SELECT 'orders_dq' AS went_to, order_id, customer_id, buyer, ordered_on, updated_at, quantity, price, currency, email,
           dq_warning_id AS flags, NULL AS dq_error
    FROM demo.orders WHERE dq_rule_id IS NULL
    UNION ALL
    SELECT 'orders_reject', order_id, customer_id, buyer, ordered_on, updated_at, quantity, price, currency, email,
           dq_rule_id, dq_error
    FROM demo.orders_reject
    WHERE dq_run_id = (SELECT last_run_id FROM dq.etl_rt_daily_jobs WHERE etl_job_name = 'demo_orders')
)
SELECT went_to AS "went to", coalesce(flags, '-') AS "flagged with", count(*) AS rows,
       min(CASE split_part(flags, ',', 1)
           WHEN 'DEMO-DUP' THEN order_id || ' of ' || updated_at || ', sent again later'
           WHEN 'DEMO-KEY' THEN 'order_id ' || quote_literal(order_id)
           WHEN 'DEMO-CUST' THEN 'customer_id ' || quote_literal(customer_id)
           WHEN 'DEMO-DATE' THEN 'ordered_on ' || quote_literal(ordered_on)
           WHEN 'DEMO-QTY' THEN coalesce(dq_error, 'quantity ' || quote_literal(quantity))
           WHEN 'DEMO-PRICE' THEN 'price ' || quote_literal(price)
           WHEN 'DEMO-CUR' THEN 'currency ' || quote_literal(currency)
           WHEN 'DEMO-MAIL' THEN 'email ' || quote_literal(email) || ', only a warning'
           WHEN 'DEMO-NAME' THEN 'buyer ' || quote_literal(buyer) || ', only a warning'
           ELSE 'nothing wrong' END) AS "for example"
FROM routed GROUP BY went_to, flags, dq_error IS NULL ORDER BY went_to, flags NULLS FIRST, dq_error IS NULL
