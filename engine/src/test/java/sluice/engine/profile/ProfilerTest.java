package sluice.engine.profile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sluice.engine.Engine;
import sluice.engine.EngineTest;
import sluice.engine.db.Cancellation;
import sluice.engine.seal.Erasure;
import sluice.testing.Login;
import sluice.testing.Psql;

class ProfilerTest extends EngineTest {
    @BeforeEach
    void forget() {
        sql("DELETE FROM dq.profiles");
    }

    private static Profiler.Report report(Engine as, String table) {
        return new Profiler(as, false).run(table, step -> {}, new Cancellation());
    }

    private List<ColumnProfile> profile(String table) {
        return report(engine, table).profile().columns();
    }

    @Test
    void aSmallTableIsExactAndItsFlagsAreLeftOut() {
        sql(
                "CREATE TABLE stage.orders (n text, dq_rule_id text); INSERT INTO stage.orders VALUES ('9'), ('10'), ('10'), ('-2'), (' '), (NULL)");
        assertThat(profile("stage.orders")).singleElement().satisfies(n -> {
            assertThat(List.of(n.present(), n.missing(), n.distinct(), n.unique()))
                    .containsExactly(4L, 2L, 3L, 2L);
            assertThat(n.values().min() + " " + n.values().max() + " "
                            + n.type().label())
                    .isEqualTo("-2 10 integer");
            assertThat(n.values().quantiles()).containsEntry("p50", "9");
            assertThat(n.values().top()).startsWith(Map.entry("10", 2L));
            assertThat(n.estimated()).isEmpty();
        });
    }

    @Test
    void aLargeTableAgreesWithPlainQueries() {
        sql("""
                CREATE TABLE stage.orders AS SELECT (n % 200000)::text AS id, (n % 7)::text AS few, nullif(n % 3, 0) AS gaps,
                    CASE WHEN n % 2 = 0 THEN 'common' ELSE 'v' || n END AS skewed FROM generate_series(1, 260000) n""");
        for (ColumnProfile column : profile("stage.orders")) {
            String counted =
                    " FROM (SELECT count(*) AS n FROM stage.orders WHERE %1$s IS NOT NULL GROUP BY %1$s) counted"
                            .formatted(column.name());
            int error = column.estimated().contains("distinct") ? 3 : 0;
            assertThat(error > 0).isEqualTo(List.of("id", "skewed").contains(column.name()));
            assertThat(column.present()).isEqualTo(Long.parseLong(value("SELECT sum(n)" + counted)));
            assertThat(column.distinct())
                    .isCloseTo(Long.parseLong(value("SELECT count(*)" + counted)), withinPercentage(error));
            assertThat(column.unique())
                    .isCloseTo(
                            Long.parseLong(value("SELECT count(*) FILTER (WHERE n = 1)" + counted)),
                            withinPercentage(error));
        }
    }

    @Test
    void awkwardTablesWork() {
        sql("""
                CREATE TABLE stage.parts ("a""b" json, "Größe" point, huge text COLLATE "POSIX", f float8, t timestamptz, n int) PARTITION BY HASH (n);
                CREATE TABLE stage.part PARTITION OF stage.parts FOR VALUES WITH (MODULUS 1, REMAINDER 0);
                CREATE VIEW stage.seen AS TABLE stage.parts""");
        assertThat(profile("stage.seen")).hasSize(6).allMatch(column -> column.present() == 0);
        sql("""
                INSERT INTO stage.parts SELECT json_build_object('a', n % 2), point(n % 2, 1), CASE WHEN n < 3 THEN repeat('x', 2000000) || n END,
                    CASE WHEN n = 1 THEN 'NaN'::float8 ELSE n END, now() - n * interval '1 hour', n FROM generate_series(1, 21000) n""");
        for (String table : List.of("stage.parts", "stage.seen")) {
            List<ColumnProfile> columns = profile(table);
            assertThat(columns).extracting(ColumnProfile::distinct).containsExactly(2L, 2L, 2L, 21000L, 21000L, 21000L);
            assertThat(columns.get(2).lengths().max()).isEqualTo(2_000_001);
        }
        sql("CREATE TABLE stage.wide AS SELECT "
                + IntStream.rangeClosed(1, 300)
                        .mapToObj(i -> "n % " + i + " AS c" + i)
                        .collect(joining(", ")) + " FROM generate_series(1, 300) n");
        assertThat(profile("stage.wide"))
                .hasSize(300)
                .allMatch(column -> column.name().equals("c" + column.distinct()));
    }

    @Test
    void newValuesAreNamedAndOldProfilesGo() {
        stage("status text", "('open'), ('paid')");
        assertThat(profile("stage.orders").get(0).values().fresh()).isNull();
        reload("('open'), ('void')");
        assertThat(profile("stage.orders").get(0).values().fresh()).containsExactly("void");
        sql("""
                INSERT INTO dq.profiles (schema_name, table_name, table_owner, row_count, column_names, masked_columns, figures, known_values)
                SELECT schema_name, table_name, table_owner, 0, column_names, masked_columns, figures, known_values FROM dq.profiles, generate_series(1, 20)""");
        assertThat(value("SELECT count(*) FROM dq.profiles")).isEqualTo("30");
    }

    @Test
    void sensitiveValuesAreNeitherShownNorKeptAndErasureReachesTheRest() {
        stage("name text, city text", "('Secret', 'Paris')");
        profile("stage.orders");
        job("sensitive_columns = '{name}'");
        assertThat(report(engine, "stage.orders").profile().json().toString())
                .contains("Paris")
                .doesNotContain("Secret");
        assertThat(rows("SELECT kept::text FROM dq.profiles kept"))
                .singleElement()
                .asString()
                .contains("Paris")
                .doesNotContain("Secret");
        condition("ALL", "true");
        run();
        Erasure.erase(engine.database(), null, Map.of("city", "Paris"), "ticket 1", false);
        assertThat(value("SELECT count(*) FROM dq.profiles")).isEqualTo("0");
    }

    @Test
    void onlyReadersOfTheTableSeeItsProfiles() {
        stage("name text", "('a')");
        database().createRoles();
        engine.init();
        profile("stage.orders");
        Login auditor = database().newMember("auditor");
        Login outsider = database().newLogin();
        try (Psql psql = auditor.connect()) {
            assertThat(psql.value("SELECT count(*) FROM dq.profiles")).isEqualTo("0");
            sql("GRANT USAGE ON SCHEMA stage TO PUBLIC; GRANT SELECT ON stage.orders TO PUBLIC");
            assertThat(psql.value("SELECT count(*) FROM dq.profiles")).isEqualTo("1");
        }
        for (Login login : List.of(auditor, outsider)) {
            Profiler.Report report = report(new Engine(login.dataSource()), "stage.orders");
            assertThat(report.profile().rows()).isEqualTo(1);
            assertThat(report.notice().orElseThrow()).contains("not kept");
        }
        assertThat(report(new Engine(database().newMember("author").dataSource()), "stage.orders")
                        .notice())
                .isEmpty();
    }
}
