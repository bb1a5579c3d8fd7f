package sluice.engine.transfer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.Cell;
import sluice.sql.Mistake;

/** Tells a formula whose result is "" from one with no result. Only the cell's type does, and the reader hides that. */
final class Formulas {
    private Formulas() {}

    static Mistake unsaved(Cell cell) {
        return new Mistake("Cell " + cell.getAddress()
                + " holds a formula with no saved result. Open the workbook in a spreadsheet and save it.");
    }

    /** A program works out all of a workbook's formulas or none, so one without a result speaks for every empty one. */
    static boolean anyUnsaved(Path workbook) throws IOException, XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (ZipFile zip = new ZipFile(workbook.toFile())) {
            for (ZipEntry part : Collections.list(zip.entries())) {
                if (part.getName().matches("(?i).*sheet.*\\.xml")) {
                    try (InputStream bytes = zip.getInputStream(part)) {
                        if (anyUnsaved(factory.createXMLStreamReader(bytes))) {
                            return true;
                        }
                    }
                }
            }
        }
        return false;
    }

    private static boolean anyUnsaved(XMLStreamReader xml) throws XMLStreamException {
        boolean text = false;
        boolean formula = false;
        while (xml.hasNext()) {
            if (xml.next() != XMLStreamConstants.START_ELEMENT) {
                continue;
            }
            String name = xml.getLocalName();
            if (name.equals("c")) {
                text = "str".equals(xml.getAttributeValue(null, "t"));
            } else if (name.equals("v")
                    && formula
                    && !text
                    && xml.getElementText().isEmpty()) {
                return true;
            }
            formula = name.equals("f");
        }
        return false;
    }
}
