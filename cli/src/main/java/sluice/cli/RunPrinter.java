package sluice.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import sluice.engine.RunReport;
import sluice.engine.RunReport.Published;
import sluice.engine.load.Load;
import sluice.metadata.Json;
import sluice.metadata.RowCounts;
import sluice.metadata.RuleResult;

/** Shows how a run ended: the result on stdout, and problems and notices on stderr. */
record RunPrinter(PrintWriter out, PrintWriter err) {
    static final List<String> RULE_HEADINGS =
            List.of("rule", "severity", "outcome", "rows", "raised", "what it looks for");

    void print(RunReport report, boolean json) {
        Published published = report.published();
        if (json) {
            out.println(json(report));
        } else if (published != null) {
            out.println("%s: %s as run %d in %.1f s\n"
                    .formatted(
                            report.job(),
                            report.ending().status(),
                            report.runId(),
                            report.took().toMillis() / 1000.0));
            out.println(rules(report.results()));
            out.print(counts(report.counts(), published));
            out.flush();
        }
        report.notices().forEach(notice -> err.println("Note: " + notice));
        if (report.message() != null) {
            String what = published != null ? "was held" : report.runId() != null ? "failed" : "did not run";
            err.println("sluice: job " + report.job() + " " + what + ". " + report.message());
        }
    }

    private static TextTable rules(List<RuleResult> results) {
        TextTable table = new TextTable(RULE_HEADINGS);
        results.forEach(result -> table.add(cells(result)));
        return table;
    }

    static List<String> cells(RuleResult result) {
        return List.of(
                result.rule().id(),
                result.rule().severity().label(),
                result.outcome().label().replace('_', ' '),
                TextTable.count(result.rowsFailed()),
                result.rowsErrored() == 0 ? "" : TextTable.count(result.rowsErrored()),
                result.message());
    }

    private static String counts(RowCounts counts, Published published) {
        Load.Result loaded = published.loaded();
        String passedTo = published.verdicts().held()
                ? "not published: " + published.dqStageTable() + " is as it was"
                : "to " + published.dqStageTable();
        String line = "  %" + TextTable.count(counts.read()).length() + "s %s\n";
        return line.formatted(TextTable.count(counts.read()), "read")
                + line.formatted(TextTable.count(counts.passed()), "passed, " + passedTo)
                + line.formatted(
                        TextTable.count(counts.rejected()),
                        "rejected, to " + published.rejectTable() + " ("
                                + TextTable.count(counts.duplicate(), "duplicate") + ")")
                + (loaded == null
                        ? ""
                        : line.formatted(
                                TextTable.count(loaded.rows()), "inserted, updated or deleted in " + loaded.table()));
    }

    private static ObjectNode json(RunReport report) {
        Published published = report.published();
        ObjectNode json = Json.object()
                .put("job", report.job())
                .put("run_id", report.runId())
                .put("status", report.ending().status());
        putCounts(json, report.counts())
                .put(
                        "rows_loaded",
                        Optional.ofNullable(published)
                                .map(Published::loaded)
                                .map(Load.Result::rows)
                                .orElse(null))
                .put("repeat_of", published == null ? null : published.repeatOf())
                .put("message", report.message())
                .put("seconds", report.took().toMillis() / 1000.0);
        json.putArray("rules")
                .addAll(report.results().stream().map(RunPrinter::json).toList());
        return json;
    }

    static ObjectNode putCounts(ObjectNode json, RowCounts counts) {
        return json.put("rows_read", counts.read())
                .put("rows_passed", counts.passed())
                .put("rows_rejected", counts.rejected())
                .put("rows_duplicate", counts.duplicate());
    }

    static ObjectNode json(RuleResult result) {
        return Json.object()
                .put("dq_rule_id", result.rule().id())
                .put("severity", result.rule().severity().label())
                .put("outcome", result.outcome().label())
                .put("rows_failed", result.rowsFailed())
                .put("rows_errored", result.rowsErrored())
                .put("message", result.message());
    }
}
