package sluice.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.engine.EngineTest;

class ImportTest extends EngineTest {
    private final List<String> notices = new ArrayList<>();
    private Path file = Path.of("");

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("orders");
        notices.clear();
    }

    private long load(byte[] bytes, ReadOptions options) throws IOException {
        return new Import(engine, options, notices::add).into(Files.write(file, bytes), "stage.orders", true);
    }

    private long load(String text) throws IOException {
        return load(text.getBytes(StandardCharsets.UTF_8), ReadOptions.DEFAULT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,note\n007,NA\n8,\"é,\n\"\"\"\n",
                "\uFEFFid;note\r\n007;NA\r\n8;\"é,\n\"\"\"",
                "id\tnote\r007\tNA\r8\t\"é,\n\"\"\"\r",
                "sep=|\nid|note\n\n007|NA\n|\n8|\"é,\n\"\"\"\n  \n",
                "Orders, January\n\nid;note\n007;NA\n8;\"é,\n\"\"\"\n",
                "Orders,\n,\n id , note\n007,NA\n8,\"é,\n\"\"\"\n",
                "Orders\nid,note\n007,NA\n8,\"é,\n\"\"\"\n"
            })
    void readsTheOrdinaryFormsAlike(String text) throws IOException {
        load(text);
        assertThat(rows("SELECT id, note FROM stage.orders")).containsExactly("007|NA", "8|é,\n\"");
    }

    @Test
    void keepsTheEndMarkerAndTellsEmptyFromMissing() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write("a\n\\.\n\"\"\n\\N\n".getBytes(StandardCharsets.UTF_8));
        }
        load(packed.toByteArray(), ReadOptions.DEFAULT);
        assertThat(rows("TABLE stage.orders")).containsExactly("\\.", "", "\\N");
        assertThatThrownBy(() -> load(Arrays.copyOf(packed.toByteArray(), packed.size() - 9), ReadOptions.DEFAULT))
                .hasMessageContaining("cut short");
    }

    @Test
    void givesEveryFieldANameThatATableCanHave() throws IOException {
        load("a,,a,xmin,is_duplicate,%s,%1$s,\n1,2,3,4,5,6,7,".formatted("é".repeat(40)));
        assertThat(
                        rows(
                                "SELECT attname FROM pg_attribute WHERE attrelid = 'stage.orders'::regclass AND attnum > 0 ORDER BY attnum"))
                .containsExactly(
                        "a",
                        "column_2",
                        "a_2",
                        "source_xmin",
                        "source_is_duplicate",
                        "é".repeat(31),
                        "é".repeat(30) + "_2");
    }

    @Test
    void doesNotTakeARowOfValuesForTheHeader() throws IOException {
        assertThatThrownBy(() -> load("7,a\n8,b")).hasMessageContaining("--skip 0");
        assertThatThrownBy(() -> load("Order,,Customer,\nid,day,name,town\n1,2,3,4"))
                .hasMessageContaining("--skip 0 or --skip 1");
        assertThat(load("7,a\n8,b".getBytes(StandardCharsets.UTF_8), ReadOptions.of(null, null, null, 0, false)))
                .isOne();
    }

    @Test
    void matchesAnExistingTableByName() throws IOException {
        stage("order_id int, note text, origin text DEFAULT 'web'", "(1, 'old', 'shop')");
        condition("ID", "order_id < 0");
        publish();
        load("NOTE,dq_rule_id,Order ID,\n,X,\"\",\nb,X,2,\n");
        assertThat(rows("SELECT order_id, note, origin, dq_rule_id FROM stage.orders"))
                .containsExactly("NULL|NULL|web|NULL", "2|b|web|NULL");
        assertThat(notices).anyMatch(notice -> notice.endsWith("defaults: origin."));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            id,note~1,a~2~3,c           # Line 3 has 1 field
            id,note~1,a,secret~3,c      # Line 2 has 3 fields
            id,note~1,"a~b"~~secret,c   # Line 5, column id (integer)
            id,note~1,"secret~2,b       # Line 2 starts a row with a quote
            id,notes~1,a                # has no column notes
            1,secret~2,b                # names no column
            id,note,~1,a,secret         # Line 2 has a value in field 3
            id,a;note~1,2;3             # could be ',' or ';'
            note~Smith, secret~Doe, Jo  # --delimiter tab
            note~a~b~secret;d           # could be line 1 or line 4
            note~secret;d               # --delimiter tab
            note,,~On,2024-01-01,~,,~id,note,n~1,secret,2 # --skip 0 or --skip 3
            """)
    void refusesByLineAndChangesNothing(String text, String message) {
        stage("id int, note text", "(1, 'old')");
        assertThatThrownBy(() -> load(text.replace('~', '\n')))
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
        assertThat(rows("TABLE stage.orders")).containsExactly("1|old");
    }

    @Test
    void namesTheLineOfBytesThatAreNotText() throws IOException {
        byte[] latin = ("a,b\n" + "1,x\n".repeat(40_000) + "2,é\n").getBytes(StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> load(latin, ReadOptions.DEFAULT)).hasMessageContainingAll("Line 40002 ", "--encoding");
        assertThatThrownBy(() -> load("a,b\n1,2".getBytes(StandardCharsets.UTF_16LE), ReadOptions.DEFAULT))
                .hasMessageContainingAll("Line 1 ", "--encoding");
        assertThatThrownBy(() -> load("a,b\n1,\"" + "x".repeat(5_000_000))).hasMessageContainingAll("Line 2 ", "limit");
        load(latin, ReadOptions.of("windows-1252", null, null, null, false));
        assertThat(value("SELECT b FROM stage.orders WHERE a = '2'")).isEqualTo("é");
    }

    @Test
    void readsCellsAsTheyWereTyped() throws IOException {
        List<String> formats = List.of(
                "dd/mm/yyyy", "m/d/yy h:mm", "[h]:mm", "0%", "00000", "General", "General", "#,##0.00 \"days\"");
        List<String> stored =
                List.of("45351", "45351.5", "1.25", "0.15", "501", "1.2345678E+20", "1.1000000000000001", "12.5");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "Sluice", "1.0")) {
            workbook.newWorksheet("Empty");
            Worksheet sheet = workbook.newWorksheet("Data");
            sheet.value(0, 0, "A title");
            for (int i = 0; i < formats.size(); i++) {
                sheet.value(2, i, "c" + i);
                sheet.value(3, i, new BigDecimal(stored.get(i)));
                sheet.style(3, i).format(formats.get(i)).set();
            }
            sheet.value(5, 0, true);
        }
        load(bytes.toByteArray(), ReadOptions.DEFAULT);
        assertThat(rows("TABLE stage.orders"))
                .containsExactly(
                        "2024-02-29|2024-02-29 12:00:00|30:00:00|0.15|00501|123456780000000000000|1.1|12.50",
                        "TRUE" + "|NULL".repeat(7));
    }

    /** A sheet of texts, with rows ended by ~ and cells by commas. */
    private static byte[] sheet(String cells) throws IOException {
        return workbook(sheet -> {
            String[] lines = cells.split("~", -1);
            for (int row = 0; row < lines.length; row++) {
                String[] texts = lines[row].split(",", -1);
                for (int column = 0; column < texts.length; column++) {
                    sheet.value(row, column, texts[column]);
                }
            }
        });
    }

    private static byte[] workbook(Consumer<Worksheet> fill) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "Sluice", "1.0")) {
            fill.accept(workbook.newWorksheet("Data"));
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            email~a~b~c,bounced~d~e                      # --skip 0 or --skip 3
            email~a,bounced~b~c                          # --skip 0 or --skip 1
            Sales~Run on,2024-01-01~id,name,qty~1,a,2    # --skip 0 or --skip 2
            Report,Sales~id,name,qty~1,a,2               # --skip 0 or --skip 1
            Sales~id,2024-01,2024-02~a,1,2               # too few of the columns
            """)
    void asksWhereASheetsHeaderIsInDoubt(String cells, String message) {
        assertThatThrownBy(() -> load(sheet(cells), ReadOptions.DEFAULT)).hasMessageContaining(message);
    }

    @Test
    void makesNoColumnOfAMargin() throws IOException {
        load(sheet("~,id,name~,1,a"), ReadOptions.DEFAULT);
        assertThat(rows("TABLE stage.orders")).containsExactly("1|a");
    }

    @Test
    void saysThatAFolderIsOne(@TempDir Path folder) {
        assertThatThrownBy(
                        () -> new Import(engine, ReadOptions.DEFAULT, notices::add).into(folder, "stage.orders", false))
                .hasMessageContaining("is a folder");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            45351.5   | h:mm                   | 2024-02-29 12:00:00
            0.5       | h:mm                   | 12:00:00
            -0.25     | [h]:mm                 | -06:00:00
            1.25      | [mm]                   | 30:00:00
            123       | "A"0000                | 123
            612345678 | 0#" "##" "##" "##" "## | 06 12 34 56 78
            12345678  | 000\\-00\\-0000        | 012-34-5678
            """)
    void readsANumberAsItsValueOrAsItIsShown(BigDecimal stored, String format, String text) throws IOException {
        load(
                workbook(sheet -> {
                    sheet.value(0, 0, "a");
                    sheet.value(1, 0, stored);
                    sheet.style(1, 0).format(format).set();
                }),
                ReadOptions.DEFAULT);
        assertThat(rows("TABLE stage.orders")).containsExactly(text);
    }

    private byte[] withFormula(String attributes) throws IOException {
        Files.write(file, sheet("a,b~x,y"));
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Path part = zip.getPath("xl/worksheets/sheet1.xml");
            Files.writeString(
                    part,
                    Files.readString(part)
                            .replaceFirst("<c r=\"B2\".*?</c>", "<c r=\"B2\"" + attributes + "><f>A9</f><v/></c>"));
        }
        return Files.readAllBytes(file);
    }

    @Test
    void refusesAFormulaWithNoResultButNotOneWhoseResultIsEmpty() throws IOException {
        assertThatThrownBy(() -> load(withFormula(""), ReadOptions.DEFAULT))
                .hasMessageContainingAll("B2", "no saved result");
        load(withFormula(" t=\"str\""), ReadOptions.DEFAULT);
        assertThat(rows("TABLE stage.orders")).containsExactly("x|NULL");
    }

    @Test
    void pointsOutStrayQuotesAndCanReadThemAsText() throws IOException {
        load("id\tv\n1\t\"two\nlines\"\n");
        assertThat(notices).noneMatch(notice -> notice.contains("--no-quotes"));
        notices.clear();
        String text = "id\tv\n1\t\"Best\n2\t🐀\n3\tend\"\n";
        assertThat(load(text)).isOne();
        assertThat(notices).singleElement().asString().contains("3 lines from line 2", "--no-quotes");
        load(text.getBytes(StandardCharsets.UTF_8), ReadOptions.DEFAULT.withQuotes(false));
        assertThat(rows("SELECT v FROM stage.orders")).containsExactly("\"Best", "🐀", "end\"");
    }

    @Test
    void refusesAWorkbookThatUnpacksOutOfAllProportion() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            zip.write(new byte[9 << 20]);
        }
        assertThatThrownBy(() -> load(bytes.toByteArray(), ReadOptions.DEFAULT))
                .hasMessageContaining("200 times its size");
    }
}
