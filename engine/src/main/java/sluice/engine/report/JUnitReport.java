package sluice.engine.report;

import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;

/** A report as JUnit XML: a suite per run, with a case for the run itself and one per rule. It holds no row values. */
public record JUnitReport(Session session, Coverage coverage) {
    private static final int MOST_RUNS = 1000;
    private static final int RUNS_AT_A_TIME = 50;
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    /** Returns what the reader should be told. */
    public List<String> write(Writer out) {
        List<String> runs = session.query(
                """
                SELECT run_id FROM (
                    SELECT run_id FROM dq.runs WHERE %s AND (kind = 'run' OR status = 'failed' OR %s)
                    ORDER BY status IN ('held', 'failed') DESC, run_id DESC LIMIT %d) chosen
                ORDER BY run_id""".formatted(coverage.ofRuns(), coverage.runId() != null, MOST_RUNS), row -> row.getString(1));
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            open(xml, 0, "testsuites", Map.of("name", coverage.subject()), "name");
            for (int from = 0; from < runs.size(); from += RUNS_AT_A_TIME) {
                String some = String.join(", ", runs.subList(from, Math.min(from + RUNS_AT_A_TIME, runs.size())));
                for (Map<String, String> row :
                        session.query(Scripts.read(JUnitReport.class, "cases", some), Session::asText)) {
                    writeCase(xml, row);
                }
            }
            close(xml, 0);
            xml.writeCharacters("\n");
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return runs.size() < MOST_RUNS
                ? List.of()
                : List.of("The file has at most %,d runs: held and failed ones first, then the latest."
                        .formatted(MOST_RUNS));
    }

    private static void writeCase(XMLStreamWriter xml, Map<String, String> row) throws XMLStreamException {
        if ("1".equals(row.get("place"))) {
            open(xml, 1, "testsuite", row, "tests", "failures", "errors", "skipped", "timestamp", "time");
            xml.writeAttribute("name", text(row, "suite"));
        }
        open(xml, 2, "testcase", row, "classname", "name");
        String element = row.get("element");
        if (element != null) {
            xml.writeStartElement(element);
            if (!element.equals("system-out")) {
                xml.writeAttribute("message", text(row, "message"));
            }
            xml.writeCharacters(text(row, "message"));
            xml.writeEndElement();
        }
        xml.writeEndElement();
        if (Objects.equals(row.get("place"), row.get("tests"))) {
            close(xml, 1);
        }
    }

    private static void open(
            XMLStreamWriter xml, int depth, String element, Map<String, String> row, String... attributes)
            throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
        for (String attribute : attributes) {
            xml.writeAttribute(attribute, text(row, attribute));
        }
    }

    private static void close(XMLStreamWriter xml, int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeEndElement();
    }

    /** XML 1.0 has no way to write most control characters. */
    private static String text(Map<String, String> row, String name) {
        return NOT_XML.matcher(Objects.requireNonNullElse(row.get(name), "")).replaceAll("\uFFFD");
    }
}
