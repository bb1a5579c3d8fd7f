package sluice.engine.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.engine.EngineTest;
import sluice.metadata.RowCounts;

/** Repairs the Raha benchmark's tables by rules that were written from the dirty files, and cleanses OurAirports' surfaces. */
class PublicDataTest extends EngineTest {
    private static final Path DATA = Path.of("../../shared/data");

    @TempDir
    Path folder;

    @BeforeEach
    void requireData() {
        assumeTrue(Files.isDirectory(DATA), "the public data sets are not beside this checkout");
    }

    private void repair(String id, String determinant, String dependent) {
        rule(
                id,
                "Dependency_Repair",
                "{`determinant`: [`%s`], `dependent`: [`%s`]}"
                        .formatted(determinant.replace(" ", "`, `"), dependent.replace(" ", "`, `")));
    }

    private void derive(String column, String expression) {
        rule("Z-" + column, "Derived_Column", expression, "{`column`: `" + column + "`}");
    }

    @Test
    void hospital() throws IOException {
        repair("1", "phone", "provider_number");
        repair("2", "provider_number", "name address_1 city state zip county phone type owner emergency_service");
        repair("3", "measure_name", "measure_code");
        repair("4", "measure_code", "measure_name condition");
        repair("5", "state measure_code", "state_average");
        derive("sample", "regexp_replace(sample, '^(\\d+)\\D[a-z]{8}$', '\\1 patients')");
        derive("score", "regexp_replace(score, '^(\\d+)\\D$', '\\1%')");
        assertThat(f1("raha_hospital")).isGreaterThanOrEqualTo(0.9);
    }

    @Test
    void beers() throws IOException {
        sql(
                "INSERT INTO dq.etl_dq_domain (domain_name, parts) VALUES ('city', NULL), ('place', '{city,sluice.us_state_code}')");
        rule(
                "1",
                "Domain_Cleanse",
                "{`column`: `city`, `domain`: `place`, `into`: [`city`, `state`], `where`: `coalesce(state, '') = ''`}");
        change("1", "severity = 'warn'");
        derive("ounces", "trim_scale(substring(ounces FROM '^[0-9.]+')::numeric)");
        derive("abv", "trim_scale(round(nullif(rtrim(abv, '%'), '')::numeric, 3))");
        derive("ibu", "nullif(ibu, 'N/A')");
        assertThat(f1("raha_beers")).isGreaterThanOrEqualTo(0.9);
    }

    @Test
    void runwaySurfaces() {
        psql().load("stage.orders", DATA.resolve("ourairports/runways.csv"));
        KnowledgeBase knowledge = new KnowledgeBase(engine);
        long proposed = knowledge.discover("surface", "stage.orders", "surface");
        long approved = knowledge.approve(new KnowledgeBase.Choice(List.of(), "surface", 0.8), null);
        rule("S", "Domain_Cleanse", "{`column`: `surface`, `domain`: `surface`}");
        RowCounts counts = publish().counts();
        long left = Long.parseLong(value("SELECT count(DISTINCT surface) FROM stage.orders_dq"));
        System.out.printf(
                "surface: %d proposed, %d approved, %d spellings left; %s; %s%n",
                proposed, approved, left, counts, value("SELECT to_json(results) FROM dq.cleansing_results results"));
        assertThat(left).isLessThan(665 / 3);
        assertThat(counts.rejected()).isLessThan(counts.passed() / 50);
    }

    /** Cells are compared as text, by their place, and an empty one equals NULL. */
    private double f1(String set) throws IOException {
        psql().load("stage.orders", DATA.resolve(set + "/dirty.csv"));
        // Its header names the same columns in another way.
        List<String> clean = new ArrayList<>(Files.readAllLines(DATA.resolve(set + "/clean.csv")));
        clean.set(0, Files.readAllLines(DATA.resolve(set + "/dirty.csv")).get(0));
        psql().load("stage.clean", Files.write(folder.resolve(set + ".csv"), clean));
        assertThat(publish().counts().rejected()).isZero();
        String cells =
                "(SELECT index, place, coalesce(value, '') AS value FROM stage.%s t, json_each_text(to_json(t)) WITH ORDINALITY cell (key, value, place))";
        long[] counts = Stream.of(value("""
                SELECT count(*) FILTER (WHERE dirty.value <> clean.value), count(*) FILTER (WHERE dirty.value <> output.value),
                       count(*) FILTER (WHERE dirty.value <> clean.value AND output.value = clean.value),
                       count(*) FILTER (WHERE dirty.value = clean.value AND output.value <> clean.value)
                FROM %s dirty JOIN %s clean USING (index, place) JOIN %s output USING (index, place)""".formatted(
                                cells.formatted("orders"), cells.formatted("clean"), cells.formatted("orders_dq")))
                        .split("\\|"))
                .mapToLong(Long::parseLong)
                .toArray();
        double f1 = 2.0 * counts[2] / (counts[0] + counts[1]);
        System.out.printf(
                "%s: %d wrong cells, %d changed, %d repaired, %d right cells changed, F1 %.3f%n",
                set, counts[0], counts[1], counts[2], counts[3], f1);
        return f1;
    }
}
