package sluice.engine.transfer;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import sluice.sql.Mistake;

/** The rows of one sheet of a workbook. A row ends at its last cell that holds something. */
final class SheetRows implements Rows {
    private final ReadableWorkbook workbook;
    private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
    private final CellText cells = new CellText();
    private final Path file;
    private boolean metEmptyFormula;
    private long line;

    SheetRows(Path file, @Nullable String sheet, List<String> notices) throws IOException {
        this.file = file;
        WorkbookLimits.require(file);
        try {
            workbook = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false));
        } catch (IOException | RuntimeException e) {
            throw new Mistake("It is a zip archive, but not an .xlsx workbook. Unpack it, or save it as .xlsx or CSV.");
        }
        try {
            rows = (sheet == null ? first(notices) : named(sheet)).openStream().iterator();
        } catch (IOException | RuntimeException e) {
            workbook.close();
            throw e instanceof Mistake mistake ? mistake : damaged();
        }
    }

    private Sheet named(String name) {
        return workbook.getSheets()
                .filter(sheet -> sheet.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new Mistake("It has no sheet " + name + ". Its sheets are "
                        + workbook.getSheets().map(Sheet::getName).collect(joining(", ")) + "."));
    }

    private Sheet first(List<String> notices) throws IOException {
        List<Sheet> used = new ArrayList<>();
        for (Sheet sheet : workbook.getSheets()
                .filter(any -> any.getVisibility() == SheetVisibility.VISIBLE)
                .toList()) {
            try (Stream<org.dhatim.fastexcel.reader.Row> all = sheet.openStream()) {
                if (all.anyMatch(row -> row.getFirstNonEmptyCell().isPresent())) {
                    used.add(sheet);
                }
            }
        }
        if (used.isEmpty()) {
            throw new Mistake("Its sheets are all empty or hidden. Name a hidden one with --sheet.");
        }
        if (used.size() > 1) {
            notices.add("Read only sheet %s, of %s. --sheet chooses another."
                    .formatted(
                            used.get(0).getName(),
                            used.stream().map(Sheet::getName).collect(joining(", "))));
        }
        return used.get(0);
    }

    @Override
    public boolean next(Row into) {
        try {
            if (!rows.hasNext()) {
                return false;
            }
            org.dhatim.fastexcel.reader.Row row = rows.next();
            // A row's number is optional.
            line = Math.max(line + 1, row.getRowNum());
            into.start(line);
            for (Cell cell : row) {
                String text = cell == null ? "" : cells.of(cell);
                if (cell != null && !text.isEmpty()) {
                    while (into.size < cell.getColumnIndex()) {
                        into.add("");
                    }
                    into.verbatim.set(into.size, cell.getValue() instanceof String);
                    into.add(text);
                } else if (cell != null && cell.getFormula() != null && !metEmptyFormula) {
                    if (Formulas.anyUnsaved(file)) {
                        throw Formulas.unsaved(cell);
                    }
                    metEmptyFormula = true;
                }
            }
            return true;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw e instanceof Mistake mistake ? mistake : damaged();
        }
    }

    private Mistake damaged() {
        return new Mistake("Its sheet cannot be read after row " + line
                + ". Save it again as an ordinary .xlsx workbook, or as CSV.");
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
