package sluice.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import sluice.engine.RunReport;
import sluice.engine.RunReport.Published;
import sluice.engine.Task;
import sluice.engine.load.Load;
import sluice.metadata.Json;
import sluice.metadata.RowCounts;
import sluice.metadata.RuleResult;

/** Shows how a run ended: the result on stdout, and problems and notices on stderr. */
record RunPrinter(PrintWriter out, PrintWriter err) {
    static final List<String> RULE_HEADINGS =
            List.of("rule", "severity", "outcome", "rows", "raised", "what it looks for");

    void print(RunReport report, boolean json) {
        if (json) {
            out.println(json(report));
        }
        for (RunReport part = report; part != null; part = part.replay()) {
            Published published = part.published();
            if (!json && published != null) {
                out.println((part.equals(report) ? "" : "\n") + heading(part) + "\n");
                if (!part.results().isEmpty()) {
                    out.println(rules(part.results()));
                }
                out.print(counts(part, published));
                out.flush();
            }
            part.notices().forEach(notice -> err.println("Note: " + notice));
            if (part.message() != null) {
                String what = published != null ? "was held" : part.runId() != null ? "failed" : "did not run";
                String whose = isReplay(part) ? "the replay of job " : "job ";
                err.println("sluice: " + whose + part.job() + " " + what + ". " + part.message());
            }
        }
    }

    private static boolean isReplay(RunReport report) {
        return report.request().task() instanceof Task.Replay;
    }

    private static String heading(RunReport report) {
        String what = report.runId() == null
                ? "dry run of a replay"
                : (isReplay(report) ? "replayed" : report.ending().status()) + " as run " + report.runId();
        return "%s: %s in %.1f s".formatted(report.job(), what, report.took().toMillis() / 1000.0);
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

    private static String counts(RunReport report, Published published) {
        RowCounts counts = report.counts();
        Load.Result loaded = published.loaded();
        String line = "  %" + TextTable.count(counts.read()).length() + "s %s\n";
        String passed = published.verdicts().held()
                ? "passed, not published: " + published.dqStageTable() + " is as it was"
                : "passed, to " + published.dqStageTable();
        List<String> fates = isReplay(report)
                ? List.of(
                        "open in " + published.rejectTable(),
                        (report.runId() == null ? "would be " : "") + "released, to " + published.dqStageTable(),
                        "left open")
                : List.of(
                        "read",
                        passed,
                        "rejected, to " + published.rejectTable() + " ("
                                + TextTable.count(counts.duplicate(), "duplicate") + ")");
        return line.formatted(TextTable.count(counts.read()), fates.get(0))
                + line.formatted(TextTable.count(counts.passed()), fates.get(1))
                + line.formatted(TextTable.count(counts.rejected()), fates.get(2))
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
                .put("seal", report.seal())
                .put("seconds", report.took().toMillis() / 1000.0);
        json.putArray("rules")
                .addAll(report.results().stream().map(RunPrinter::json).toList());
        if (report.replay() != null) {
            json.set("replay", json(report.replay()));
        }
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
