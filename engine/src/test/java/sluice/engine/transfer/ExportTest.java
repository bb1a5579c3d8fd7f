package sluice.engine.transfer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.engine.EngineTest;
import sluice.sql.Mistake;
import sluice.sql.Quote;

class ExportTest extends EngineTest {
    private final List<String> notices = new ArrayList<>();
    private final Import importer = new Import(engine, ReadOptions.DEFAULT, notices::add);
    private Path folder = Path.of("");

    @BeforeEach
    void name(@TempDir Path temporary) {
        folder = temporary;
    }

    private Path export(String source, String name, boolean raw) {
        new Export(engine, source, null, false, Export.Format.named(name), raw, notices::add).to(folder.resolve(name));
        return folder.resolve(name);
    }

    private long correct(Path file, boolean dryRun) {
        return Corrections.apply(importer, file, new Corrections.Request("orders", "checked", false, dryRun));
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out.tsv.gz", "out.xlsx"})
    void anyTextComesBackAsItWas(String name) {
        List<String> pieces = List.of(
                "=", "'", "\"", ",", ";", "\t", "\n", "\r", " ", "\\", ".", "0", "é", "😀", "\u0001", "_x0041_", "<",
                "&");
        Random random = new Random(1);
        stage(
                "id int, note text",
                IntStream.range(0, 1200)
                        .mapToObj(id -> "(" + id + ", "
                                + Quote.literal(random.ints(1 + id % 5, 0, pieces.size())
                                        .mapToObj(pieces::get)
                                        .collect(joining()))
                                + ")")
                        .collect(joining(", ")));
        importer.into(export("stage.orders", name, true), "stage.again", false);
        assertThat(rows("TABLE stage.again")).isEqualTo(rows("TABLE stage.orders"));
    }

    @Test
    void keepsFormulasFromRunningAndWritesJsonOnOneLine() {
        stage("a text, b json", "('=1+1', E'{\\n}'), ('-5', NULL)");
        assertThat(export("stage.orders", "out.csv", false)).hasContent("a,b\n'=1+1,\"{\n}\"\n-5,\n");
        assertThat(export("stage.orders", "out.jsonl", false))
                .hasContent("{\"a\":\"=1+1\",\"b\":{ }}\n{\"a\":\"-5\",\"b\":null}\n");
    }

    @Test
    void leavesTheOldFileWhenASheetCannotHoldTheRows() throws IOException {
        Files.writeString(folder.resolve("out.xlsx"), "old");
        stage("a text", "(repeat('x', 40000))");
        sql("CREATE VIEW stage.many AS SELECT generate_series(1, 1048576)");
        assertThatThrownBy(() -> export("stage.orders", "out.xlsx", false)).hasMessageContaining("32,767");
        assertThatThrownBy(() -> export("stage.many", "out.xlsx", false)).hasMessageContaining("1,048,575");
        assertThat(folder.resolve("out.xlsx")).hasContent("old");
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void takesOnlyTheEditedCellsAsCorrections() throws IOException {
        stage(
                "id text, day text, note text, card text, quantity int",
                "('007', '2024-02-01', '=x', 'secret', 900), ('8', NULL, '', 'secret', 901)");
        job("sensitive_columns = '{card}', allow_empty = true");
        condition("QTY", "quantity > 500");
        publish();
        assertThat(correct(export("rejects:orders", "out.xlsx", false), false)).isZero();
        Path file = export("rejects:orders", "out.csv", false);
        String exported = Files.readString(file);
        assertThat(exported).contains("QTY: ", "***").doesNotContain("secret");

        Files.writeString(file, exported.replace(",900,", ",9,").replace(",901,", ",many,"));
        assertThatThrownBy(() -> correct(file, false)).hasMessageContaining("quantity cannot be read as integer");
        Files.writeString(
                file, exported.replace(",900,", ",9,").replace("007", "7").replace("2024-02-01", "2/1/2024"));
        assertThat(correct(file, true)).isOne();
        assertThat(rows("TABLE dq.corrections")).isEmpty();
        assertThat(correct(file, false)).isOne();
        assertThat(correct(file, false)).isZero();
        assertThat(rows("SELECT new_values FROM dq.corrections")).containsExactly("{\"quantity\": \"9\"}");

        assertThat(correct(Files.writeString(file, exported), false)).isZero();
        Files.writeString(file, exported.replace(",900,", ",90,"));
        assertThatThrownBy(() -> correct(file, false)).hasMessageContaining("corrected since the export");
    }

    @Test
    void countsOrWritesTheOpenRejectsOfEarlierRuns() throws IOException {
        stage("id text, quantity int", "('a', 900), ('b', 901), ('c', 1)");
        condition("QTY", "quantity > 500");
        publish();
        reload("('d', 902), ('e', 2)");
        publish();
        assertThat(Files.readAllLines(export("rejects:orders", "out.csv", false)))
                .hasSize(2);
        assertThat(notices).singleElement().asString().contains("left out: 2.");
        Path file = folder.resolve("open.csv");
        assertThat(new Export(engine, "rejects:orders", null, true, Export.Format.CSV, false, notices::add).to(file))
                .isEqualTo(3);
        Files.writeString(file, Files.readString(file).replace(",900,", ",9,").replace(",902,", ",8,"));
        assertThat(correct(file, false)).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "1.50, 1.5, true",
        "4111111111111111, 4.11111E+15, true",
        "4111111111111119, 4111111111111110, true",
        "true, TRUE, true",
        "3-4, 04-Mar, true",
        "2024-02-01 13:05:09, 2/1/2024 13:05, true",
        "2024-13-01, 2024-01-13, false",
        "2024-02-01, 2/2/2024, false",
        "1.55, 1.6, false",
        "uk, UK, false"
    })
    void tellsReformattingFromAnEdit(String before, String after, boolean reformatting) {
        assertThat(Spreadsheets.mayReformat(before, after)).isEqualTo(reformatting);
    }

    @Test
    void writesFuzzyGroupsAndMatches() {
        stage("id text, name text", "('1', 'Acme Trading Limited'), ('2', 'Acme Trading Limited'), ('3', 'Zenith')");
        sql("CREATE TABLE stage.firms (code, name) AS VALUES ('Z', 'Zenith')");
        rule("G", "Fuzzy_De_Dupe", "{`key`: `id`, `columns`: [`name`]}");
        rule(
                "M",
                "Fuzzy_Lookup",
                "{`key`: `id`, `columns`: [`name`], `ref_table`: `stage.firms`, `ref_key`: `code`, `ref_columns`: [`name`], `on_no_match`: `pass`}");
        publish();
        assertThat(export("groups:orders", "groups.csv", false)).content().contains(",G,1,1,true,", ",G,1,2,false,");
        assertThat(export("matches:orders", "matches.csv", false)).content().contains(",M,3,Z,1,");
    }

    @Test
    void movesAColumnToFilesAndBackInsideItsFolder() throws IOException {
        stage("name text, body bytea", "('a.bin', '\\x00ff'), ('b.bin', '\\x01')");
        Path inside = folder.resolve("scans");
        ColumnFiles bodies = new ColumnFiles(engine, "stage.orders", "body", "name", inside);
        ColumnFiles copies = new ColumnFiles(engine, "stage.orders", "copy", "name", inside);
        assertThat(bodies.write()).isEqualTo(2);
        assertThatThrownBy(bodies::write).hasMessageContaining("already");
        copies.read();
        assertThat(rows("SELECT copy = body FROM stage.orders")).containsExactly("t", "t");

        Files.createSymbolicLink(inside.resolve("link"), Files.writeString(folder.resolve("outside"), "x"));
        for (String name : List.of("link", "../outside")) {
            reload("('" + name + "', '\\x02')");
            assertThatThrownBy(bodies::write).isInstanceOf(Mistake.class);
            assertThatThrownBy(copies::read).hasMessageContaining("inside");
        }
        assertThat(folder.resolve("outside")).hasContent("x");
    }
}
