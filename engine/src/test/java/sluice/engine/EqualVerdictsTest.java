package sluice.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import sluice.engine.RunReport.Ending;
import sluice.engine.verdict.Tuning;
import sluice.sql.Quote;
import sluice.testing.Psql;

/** However the engine packs, samples and isolates, each row gets the verdict that each rule gives it alone. */
class EqualVerdictsTest extends EngineTest {
    private static final List<String> TEXTS = Arrays.asList(
            "0", "1", "7", "007", "12", "-3", "1.5", "1.50", "x", "X", "ab", "", " ", "2024-02-29", "2023-02-29", null);
    private static final List<String> TERMS = List.of(
            "@ IS NULL",
            "code !~ '^K-[0-9]{3}$'",
            "code ~ '[0-4]$'",
            "@ = 'x'",
            "@ ~ '^[0-9]+$'",
            "@ !~ '^[a-z]'",
            "@ ~* 'x|b'",
            "@::int > 5",
            "@::numeric BETWEEN 1 AND 2",
            "orders.@::date > '2020-01-01'",
            "length(@) > 1",
            "trim(@) = ''",
            "a < b",
            "10 / n > 2",
            "n % 2 = 0",
            "d::text = '1.0'",
            "(@ = '7' OR @::int = 1)",
            "CASE WHEN @ ~ '^[0-9]+$' THEN @::int > 1 END",
            "stage.is_odd(@)",
            "stage.is_short(@)",
            "NOT @ LIKE '%0'",
            "(a || b) ~ '77|x1'",
            "dq.similarity(@, 'ab') > 0.4");
    private static final List<String> SUBQUERIES = List.of(
            "NOT EXISTS (SELECT FROM stage.parent p WHERE p.code = orders.@)",
            "@ IN (SELECT code FROM stage.parent)",
            "@::int NOT IN (SELECT id FROM stage.parent)",
            "EXISTS (SELECT FROM stage.orders o WHERE o.@ = orders.@ AND o.id > orders.id)");

    /** @param terms for a condition; for a de-dupe, the key */
    private record RandomRule(String id, List<String> terms, boolean deDupe, boolean warn) {}

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("sluice.seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void givesEachRowTheVerdictOfEachRuleAlone(int seed) {
        Random random = new Random(seed);
        fillStage(random);
        List<RandomRule> rules = IntStream.range(0, 1 + random.nextInt(12))
                .mapToObj(i -> randomRule("R" + (10 + i), random))
                .toList();
        rules.forEach(this::save);
        job("allow_empty = true");
        sql("CREATE TABLE stage.expected (id int, rule text, warn boolean, duplicate boolean)");
        rules.stream().filter(rule -> !rule.deDupe()).forEach(this::applyRowByRow);
        rules.stream().filter(RandomRule::deDupe).forEach(this::deDupeByJoin);

        Tuning tuning = new Tuning(
                random.nextInt(4) == 0 ? 1000 : 0,
                1 + random.nextInt(8),
                1 + random.nextInt(6),
                random.nextInt(5) == 0 ? 1 : 0.5);
        expect(Ending.PUBLISHED, new Engine(engine.database(), tuning).run(RunRequest.of("orders")));

        assertThat(rows("SELECT id, dq_rule_id, dq_warning_id, is_duplicate FROM stage.orders ORDER BY id"))
                .as("%s", rules)
                .isEqualTo(rows("""
                        SELECT id, string_agg(rule, ',' ORDER BY rule) FILTER (WHERE NOT warn),
                               string_agg(rule, ',' ORDER BY rule) FILTER (WHERE warn), count(*) FILTER (WHERE duplicate)
                        FROM stage.orders LEFT JOIN stage.expected USING (id) GROUP BY id ORDER BY id"""));
        assertThat(passed("id"))
                .containsExactlyInAnyOrderElementsOf(rows("SELECT id FROM stage.orders WHERE dq_rule_id IS NULL"));
        assertThat(rejected("id"))
                .containsExactlyInAnyOrderElementsOf(rows("SELECT id FROM stage.orders WHERE dq_rule_id IS NOT NULL"));
    }

    /** Pages are kept nearly empty, so that a sample of them misses some values. */
    private void fillStage(Random random) {
        String columns = "id int, a text, b varchar(12), n int, d numeric, code text";
        sql(
                random.nextBoolean()
                        ? "CREATE TABLE stage.orders (" + columns + ") WITH (fillfactor = 10)"
                        : """
                CREATE TABLE stage.orders (%s) PARTITION BY HASH (id);
                CREATE TABLE stage.p0 PARTITION OF stage.orders FOR VALUES WITH (MODULUS 2, REMAINDER 0) WITH (fillfactor = 10);
                CREATE TABLE stage.p1 PARTITION OF stage.orders FOR VALUES WITH (MODULUS 2, REMAINDER 1) WITH (fillfactor = 10)""".formatted(columns));
        Supplier<String> text =
                () -> Psql.quote(random.nextInt(12) == 0 ? "" + random.nextInt(99) : pick(TEXTS, random));
        sql("INSERT INTO stage.orders VALUES "
                + IntStream.range(0, 100)
                        .mapToObj(id -> "(%d, %s, %s, %d, %s, 'K-%s')"
                                .formatted(
                                        id,
                                        text.get(),
                                        text.get(),
                                        random.nextInt(6),
                                        pick(List.of("1.0", "1.00", "2", "NULL"), random),
                                        random.nextInt(9) == 0 ? "1x2" : random.nextInt(1100)))
                        .collect(joining(", ")));
        sql("""
                CREATE TABLE stage.parent (id, code) AS VALUES (7, '7'), (12, 'x'), (0, NULL);
                CREATE FUNCTION stage.is_odd(t text) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN t::int % 2 = 1;
                CREATE FUNCTION stage.is_short(t text) RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RETURN length(t) < 2; END'""");
    }

    private static RandomRule randomRule(String id, Random random) {
        boolean warn = random.nextInt(4) == 0;
        if (random.nextInt(7) == 0) {
            return new RandomRule(id, List.of(pick(List.of("a", "b", "d"), random)), true, warn);
        }
        List<String> terms = new ArrayList<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
            String term = pick(random.nextInt(6) == 0 ? SUBQUERIES : TERMS, random);
            terms.add(term.replace("@", random.nextBoolean() ? "a" : "b"));
        }
        return new RandomRule(id, terms, false, warn);
    }

    private void save(RandomRule rule) {
        if (rule.deDupe()) {
            rule(rule.id(), "De_Dupe_Check", "{`keys`: [`" + rule.terms().get(0) + "`], `order_by`: `n DESC, id`}");
        } else {
            condition(rule.id(), String.join(" AND ", rule.terms()));
        }
        change(rule.id(), "severity = '" + (rule.warn() ? "warn" : "reject") + "'");
    }

    /** One query for each row and term, which leaves the planner nothing to reorder. */
    private void applyRowByRow(RandomRule rule) {
        sql("""
                DO $oracle$
                DECLARE row_id int; term text; broken boolean;
                BEGIN
                    FOR row_id IN SELECT id FROM stage.orders LOOP
                        BEGIN
                            FOREACH term IN ARRAY %s::text[] LOOP
                                EXECUTE 'SELECT (' || term || ') IS TRUE FROM stage.orders WHERE id = $1' INTO broken USING row_id;
                                EXIT WHEN NOT broken;
                            END LOOP;
                        EXCEPTION WHEN data_exception THEN broken := true;
                        END;
                        IF broken THEN INSERT INTO stage.expected VALUES (row_id, '%s', %b, false); END IF;
                    END LOOP;
                END $oracle$""".formatted(Quote.array(rule.terms()), rule.id(), rule.warn()));
    }

    private void deDupeByJoin(RandomRule rule) {
        sql("""
                WITH survivors AS (SELECT * FROM stage.orders WHERE id NOT IN (SELECT id FROM stage.expected WHERE duplicate))
                INSERT INTO stage.expected SELECT id, '%2$s', %3$b, NOT %3$b FROM survivors o
                WHERE btrim(o.%1$s::text) <> ''
                  AND EXISTS (SELECT FROM survivors p WHERE p.%1$s = o.%1$s AND (p.n, -p.id) > (o.n, -o.id))""".formatted(rule.terms().get(0), rule.id(), rule.warn()));
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
