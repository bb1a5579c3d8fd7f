SELECT DISTINCT cron_expression, time_zone, next_fire_at FROM dq.schedules WHERE next_fire_at <= {{1}}
