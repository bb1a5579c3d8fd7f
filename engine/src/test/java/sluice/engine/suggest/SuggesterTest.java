package sluice.engine.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import sluice.engine.EngineTest;
import sluice.engine.db.Cancellation;

class SuggesterTest extends EngineTest {
    private static final String ORDERS = """
            SELECT 'O-' || 1000 + n AS order_id, (1 + abs(hashint4(n)) %% 50)::text AS shop_id, (1 + abs(hashint4(n + 7)) %% 9)::text AS quantity,
                   (ARRAY['open', 'closed'])[1 + n %% 2] AS status, 'u' || n || '@example.com' AS email,
                   (date '2020-01-01' + n / 5)::text AS ordered, (date '2020-01-01' + n / 5 + n %% 4)::text AS shipped
            FROM generate_series(%d, %d) n""";

    private Suggestions suggest(String table) {
        return new Suggester(engine).run(table, step -> {}, new Cancellation());
    }

    private void orders() {
        sql(
                "CREATE TABLE stage.shops AS SELECT generate_series(1, 50) AS id; CREATE TABLE stage.tickets AS SELECT generate_series(1, 99) AS id");
        sql("CREATE TABLE stage.orders AS " + ORDERS.formatted(1, 2000));
    }

    private static Suggestion named(Suggestions suggestions, String name) {
        return suggestions.rules().stream()
                .filter(each -> each.rule().id().endsWith(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void dirtIsRejectedAsCountedAndTomorrowPasses() {
        orders();
        List<String> faults = List.of(
                "shop_id = '77'",
                "quantity = 'two'",
                "quantity = '-4'",
                "quantity = '5000'",
                "status = 'OPEN'",
                "email = 'nobody'",
                "ordered = '2020-02-30'",
                "shipped = '2019-12-01'",
                "email = ''",
                "order_id = 'O-2000'");
        IntStream.range(0, faults.size())
                .forEach(i ->
                        sql("UPDATE stage.orders SET " + faults.get(i) + " WHERE order_id = 'O-" + (1001 + i) + "'"));
        Suggestions suggestions = suggest("stage.orders");
        suggestions.apply(engine);
        publish();
        assertThat(suggestions.counts().rejected()).isEqualTo(faults.size());
        assertThat(rejected("order_id")).hasSize(faults.size());
        assertThat(rows("SELECT dq_rule_id || ' ' || rows_failed FROM dq.rule_results"))
                .containsExactlyInAnyOrderElementsOf(suggestions.rules().stream()
                        .map(each -> each.rule().id() + " " + each.rowsFailed())
                        .toList());
        assertThat(suggestions.rules())
                .filteredOn(each -> each.rule().type().equals("Foreign_Key"))
                .singleElement()
                .satisfies(each -> assertThat(each.insert()).contains("shop_id", "stage.shops"));
        sql("TRUNCATE stage.orders; INSERT INTO stage.orders " + ORDERS.formatted(8500, 9500));
        publish();
        assertThat(passed("order_id")).hasSize(1001);
    }

    @Test
    void applyingAgainChangesNothingAndKeepsTheUsersRules() {
        orders();
        rule("MINE", "Range", "{`column`: `quantity`, `max`: 3}");
        sql("DELETE FROM dq.etl_rt_daily_jobs");
        assertThat(suggest("stage.orders").apply(engine))
                .matches(applied -> applied.jobCreated() && applied.kept() == 1);
        change("stage.orders.email.format", "severity = 'warn'");
        sql("DELETE FROM dq.etl_dq_master WHERE dq_rule_id = 'stage.orders.status.values'");
        publish();
        List<String> before = rows("SELECT rule::text FROM dq.etl_dq_master rule ORDER BY 1");
        assertThat(suggest("stage.orders").apply(engine))
                .matches(applied -> !applied.jobCreated() && applied.saved() == 0);
        assertThat(rows("SELECT rule::text FROM dq.etl_dq_master rule ORDER BY 1"))
                .isEqualTo(before);
    }

    @Test
    void rareValuesLongTailsAndUnknownDateOrdersOnlyWarn() {
        sql("""
                CREATE VIEW stage.seen AS SELECT CASE WHEN n < 3 THEN 'AN' WHEN n % 2 = 0 THEN 'AF' ELSE 'AS' END AS continent,
                    (1000000 / (1 + abs(hashint4(n)) % 2000))::text AS size, '0' || 1 + n % 9 || '/0' || 1 + n % 7 || '/2020' AS either,
                    to_char(date '2020-01-01' + n % 300, 'MM/DD/YYYY') AS american
                FROM generate_series(1, 2000) n""");
        Suggestions suggestions = suggest("stage.seen");
        assertThat(suggestions.counts().rejected()).isZero();
        assertThat(named(suggestions, "continent.values").rowsFailed()).isEqualTo(2);
        assertThat(named(suggestions, "either.format").evidence()).contains("order of day and month is unknown");
        assertThat(named(suggestions, "american.format").insert()).contains("MM/DD/YYYY");
    }

    @Test
    void aLineNumberJoinsTheKeyEvenBesideTrueDuplicates() {
        sql("""
                CREATE TABLE stage.lines AS SELECT n AS "Order ID", line AS "Line No", abs(hashint4(n * 2 + line)) % 900 AS buyer
                FROM generate_series(1, 2000) n, generate_series(1, CASE WHEN n % 33 = 0 THEN 2 ELSE 1 END) line""");
        Suggestions clean = suggest("stage.lines");
        assertThat(clean.counts().rejected()).isZero();
        assertThat(clean.rules()).anyMatch(each -> each.insert().contains("[\"Order ID\",\"Line No\"]"));
        sql("INSERT INTO stage.lines SELECT * FROM stage.lines WHERE \"Order ID\" <= 3");
        assertThat(suggest("stage.lines").counts().rejected()).isEqualTo(3);
    }

    @Test
    void columnsThatDifferByChanceDoNotJoinTheKey() {
        sql("""
                CREATE TABLE stage.twice AS SELECT n AS line_no, n % 2000 AS order_id, abs(hashint4(n)) % 900 AS buyer,
                    abs(hashint4(-n)) % 3 AS kind FROM generate_series(1, 2040) n""");
        assertThat(named(suggest("stage.twice"), "twice.order_id.key"))
                .matches(key -> key.rule().rejects() && key.rowsFailed() == 40);
    }

    @Test
    void aLookAlikeOnlyWarnsButScatteredTyposAreRejected() {
        sql("""
                CREATE TABLE stage.shirts AS SELECT CASE WHEN n <= 9 THEN 'XLarge' WHEN n = 10 THEN 'XSmall'
                    ELSE (ARRAY['Small', 'Medium', 'Large'])[1 + n % 3] END AS size FROM generate_series(1, 2000) n""");
        Suggestions suggestions = suggest("stage.shirts");
        assertThat(suggestions.counts().rejected()).isZero();
        assertThat(named(suggestions, "size.values").rowsFailed()).isEqualTo(10);
        sql(
                "DELETE FROM stage.shirts WHERE size = 'XSmall'; INSERT INTO stage.shirts VALUES ('Smoll'), ('Medum'), ('Lurge')");
        assertThat(suggest("stage.shirts").counts().rejected()).isEqualTo(3);
    }

    @Test
    void newCategoriesAndFractionsPassTomorrowButNotInACount() {
        sql("""
                CREATE TABLE stage.orders AS SELECT CASE WHEN n = 1 THEN 'n/a' WHEN n % 2 = 0 THEN 'Friday' ELSE 'Saturday' END AS day_name,
                    (ARRAY['cash', 'card'])[1 + n % 2] AS paid_by, (1 + n % 50)::text AS price, (1 + n % 7)::text AS qty
                FROM generate_series(1, 2000) n""");
        suggest("stage.orders").apply(engine);
        sql("""
                TRUNCATE stage.orders;
                INSERT INTO stage.orders VALUES ('Tuesday', 'voucher', '19.99', '1'), ('Friday', 'cash', '0.50', '1'),
                    ('n/a', 'cash', '2', '1'), ('Friday', 'cash', '3', '1.5'), ('Friday', 'cash', 'ten', '1')""");
        publish();
        assertThat(passed("price")).containsExactlyInAnyOrder("19.99", "0.50");
    }

    @Test
    void theColumnsThatNameARowsFileGetNoRules() {
        sql("""
                CREATE TABLE stage.loaded AS SELECT n AS id, n % 2 || '.csv' AS dq_source_file, n + 1 AS dq_source_line
                FROM generate_series(1, 400) n""");
        assertThat(suggest("stage.loaded").rules())
                .isNotEmpty()
                .noneMatch(each -> each.insert().contains("dq_source"));
    }

    @Test
    void oddNamesAndValuesStayTextAndSensitiveValuesStayOut() {
        sql("""
                CREATE TABLE stage."a,'b" AS SELECT (ARRAY[E'it''s\\n\\\\', '"; --'])[1 + n % 2] AS "x\ny", 'Secret' || n % 2 AS name, '{}'::json AS j,
                    n / 3 AS order_no, n % 3 AS line_no FROM generate_series(1, 600) n;
                CREATE TABLE stage.orders (name text)""");
        job("sensitive_columns = '{name}'");
        Suggestions suggestions = suggest("stage.\"a,'b\"");
        suggestions.rules().forEach(each -> sql(each.insert()));
        assertThat(rows("SELECT rule_params::text FROM dq.etl_dq_master"))
                .hasSameSizeAs(suggestions.rules())
                .anyMatch(text -> text.contains("it's"))
                .anyMatch(text -> text.contains("[\"order_no\", \"line_no\"]"))
                .noneMatch(text -> text.contains("Secret"));
        assertThat(suggestions.counts().rejected()).isZero();
        assertThat(suggest("stage.orders").rules()).isEmpty();
    }
}
