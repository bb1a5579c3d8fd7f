SET TRANSACTION ISOLATION LEVEL {{1}};
SELECT set_config(name, wanted, true)
FROM (VALUES
    -- Quoting relies on it.
    ('standard_conforming_strings', 'on'),
    -- Compiling a wide expression costs more than it saves.
    ('jit', 'off'),
    -- A pass sends few rows to its leader, but the planner cannot know that, and would run it on one core.
    ('parallel_tuple_cost', '0'),
    -- A plan made for one row's values would evaluate parts of a guarded rule that the row never reaches.
    ('plan_cache_mode', 'force_generic_plan'),
    ('client_min_messages', 'error')) settings (name, wanted)
UNION ALL
-- Without it, a killed client's query runs on and keeps its locks. Windows servers lack it.
SELECT set_config('client_connection_check_interval', '100', true) WHERE version() !~* 'windows|msvc|visual c|mingw'
UNION ALL
-- Notices a client whose machine has vanished in 20 seconds rather than two hours.
SELECT set_config(name, wanted, true)
FROM (VALUES ('tcp_keepalives_idle', '8'), ('tcp_keepalives_interval', '3'), ('tcp_keepalives_count', '4')) settings (name, wanted)
UNION ALL
-- Too low, and sorts spill and NOT IN turns quadratic. A value set for the role or the connection is left alone.
SELECT set_config(name, greatest(setting::numeric, wanted)::text, true)
FROM pg_settings JOIN (VALUES ('work_mem', 131072), ('hash_mem_multiplier', 4)) settings (name, wanted) USING (name)
WHERE source NOT IN ('user', 'database user', 'client')
