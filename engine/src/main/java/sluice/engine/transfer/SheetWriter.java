package sluice.engine.transfer;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import sluice.engine.db.Session;
import sluice.sql.Column;
import sluice.sql.Mistake;

/** Writes rows as a workbook of one sheet. What Excel could not hold is refused. */
final class SheetWriter {
    private static final int MAX_CHARACTERS = 32_767;
    private static final Pattern EXACT_NUMBER = Pattern.compile("-?(\\d{1,15}|(?=.{3,16}$)\\d+\\.\\d+)");

    private final Worksheet sheet;
    private final List<Column> columns;
    private final boolean editable;
    private int line;

    private SheetWriter(Worksheet sheet, List<Column> columns) {
        this.sheet = sheet;
        this.columns = columns;
        this.editable = columns.stream().anyMatch(column -> Corrections.KEYS.contains(column.name()));
    }

    static long write(Session session, Selection selection, OutputStream out) throws IOException {
        if (session.ask(
                "EXISTS (SELECT FROM (" + selection.query() + ") dq_row OFFSET " + (Worksheet.MAX_ROWS - 1) + ")")) {
            throw new Mistake("There are more than the %,d rows that a sheet holds. Export to .csv or .jsonl."
                    .formatted(Worksheet.MAX_ROWS - 1));
        }
        Workbook workbook = new Workbook(out, "Sluice", "1.0");
        SheetWriter writer = new SheetWriter(workbook.newWorksheet("Sheet1"), selection.columns());
        writer.header();
        long rows = Export.stream(session, selection.asText(), Export.FETCH_ROWS, writer::add);
        workbook.finish();
        return rows;
    }

    private void header() {
        sheet.freezePane(0, 1);
        for (int i = 0; i < columns.size(); i++) {
            sheet.inlineString(0, i, CellText.escaped(columns.get(i).name()));
            sheet.width(i, Math.max(14, columns.get(i).name().length() + 2));
            if (!columns.get(i).isNumber()) {

                sheet.style(i).format("@").set();
            }
        }
    }

    /** Inline, since the writer keeps shared strings in the heap. */
    private void text(int column, String text) {
        if (text.strip().length() == text.length()) {
            sheet.inlineString(line, column, text);
        } else {
            // Only rich text is marked as keeping its outer spaces, which Excel would otherwise drop.
            sheet.inlineString(line, column, RichText.builder().run(text).end().build());
        }
        if (editable) {
            // Without it, Excel would turn what a steward types over this cell into a number or a date.
            sheet.style(line, column).format("@").set();
        }
    }

    private void add(ResultSet row) throws SQLException, IOException {
        line++;
        for (int i = 0; i < columns.size(); i++) {
            String text = row.getString(i + 1);
            if (text == null) {
                continue;
            }
            if (text.length() > MAX_CHARACTERS) {
                throw new Mistake(
                        "Row %d has more in column %s than the %,d characters that a cell holds. Export to .csv or .jsonl."
                                .formatted(line, columns.get(i).name(), MAX_CHARACTERS));
            }
            if (columns.get(i).isNumber() && EXACT_NUMBER.matcher(text).matches()) {
                sheet.value(line, i, new BigDecimal(text));
            } else {
                text(i, CellText.escaped(text));
            }
        }
        if (line % Export.FETCH_ROWS == 0) {
            sheet.flush();
        }
    }
}
