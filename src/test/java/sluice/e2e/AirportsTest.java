package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real, messy files from OurAirports give the counts that plain SQL gives. */
class AirportsTest extends CommandTest {
    private static final Path DATA = Command.ROOT.resolve("../shared/data/ourairports");

    private record Case(String type, String parameters, String plainSql) {}

    private static final Map<String, List<Case>> CASES = Map.of(
            "regions",
            List.of(
                    new Case(
                            "Foreign_Key",
                            "{`columns`: [`iso_country`, `continent`], `ref_table`: `stage.countries`, `ref_columns`: [`code`, `continent`]}",
                            "count(*) FILTER (WHERE (iso_country, continent) NOT IN (SELECT code, continent FROM stage.countries))"),
                    new Case("Not_Null", "{`columns`: [`wikipedia_link`]}", "count(*) - count(wikipedia_link)"),
                    new Case(
                            "De_Dupe_Check",
                            "{`keys`: [`iso_country`, `name`]}",
                            "count(*) - count(DISTINCT (iso_country, name))")),
            "navaids",
            List.of(
                    new Case("Not_Null", "{`columns`: [`elevation_ft`]}", "count(*) - count(elevation_ft)"),
                    new Case(
                            "Range",
                            "{`column`: `frequency_khz`, `min`: 190, `max`: 118000}",
                            "count(*) FILTER (WHERE frequency_khz::int NOT BETWEEN 190 AND 118000)"),
                    new Case(
                            "Allowed_Values",
                            "{`column`: `power`, `values`: [`LOW`, `MEDIUM`, `HIGH`]}",
                            "count(*) FILTER (WHERE power NOT IN ('LOW', 'MEDIUM', 'HIGH'))")),
            "runways",
            List.of(
                    new Case(
                            "Format",
                            "{`column`: `le_ident`, `pattern`: `[0-9]{2}[LCR]?`}",
                            "count(*) FILTER (WHERE le_ident NOT SIMILAR TO '[0-9][0-9][LCR]?' AND trim(le_ident) <> '')"),
                    new Case(
                            "Range",
                            "{`column`: `length_ft`, `min`: 100}",
                            "count(*) FILTER (WHERE length_ft::int < 100)")));

    @ParameterizedTest
    @ValueSource(strings = {"regions", "navaids", "runways"})
    void countsAsPlainSqlDoes(String file) {
        assumeTrue(Files.isDirectory(DATA), "the OurAirports files are not beside this checkout");
        psql().load("stage.countries", DATA.resolve("countries.csv"));
        psql().load("stage.orders", DATA.resolve(file + ".csv"));
        List<Case> cases = CASES.get(file);
        cases.forEach(each -> rule("R" + cases.indexOf(each), each.type(), each.parameters()));
        List<String> expected = cases.stream()
                .map(each -> value("SELECT " + each.plainSql() + " FROM stage.orders"))
                .toList();

        JsonNode report = sluice.run("run", "orders", "--json").expect(0).json();

        assertThat(report.path("rules").findValuesAsText("rows_failed"))
                .isEqualTo(expected)
                .anyMatch(count -> !count.equals("0"));
        assertThat(report.path("rows_read").asText()).isEqualTo(value("SELECT count(*) FROM stage.orders"));
    }
}
