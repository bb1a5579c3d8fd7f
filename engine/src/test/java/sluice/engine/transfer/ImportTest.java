package sluice.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
            note~Smith, secret~Doe, Jo  # Line 2 has 2 fields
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
