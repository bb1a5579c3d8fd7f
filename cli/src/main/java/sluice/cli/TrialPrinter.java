package sluice.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import sluice.engine.authoring.Trial;
import sluice.engine.authoring.Trial.RuleTrial;
import sluice.engine.authoring.TrialRequest;
import sluice.engine.verdict.Evaluator;
import sluice.metadata.Json;
import sluice.metadata.RowCounts;

/** Shows what a trial found. */
record TrialPrinter(TrialRequest request, Trial.Report report) {

    String text() {
        RowCounts counts = report.verdicts().counts();
        StringJoiner text = new StringJoiner("\n");
        text.add("%s: tried on %s%s in %.1f s. Nothing was committed.\n"
                .formatted(
                        request.job(),
                        request.sample() == null ? "" : "a sample of ",
                        TextTable.count(counts.read(), "row"),
                        report.took().toMillis() / 1000.0));
        TextTable table = new TextTable(withColumn(RunPrinter.RULE_HEADINGS, "time"));
        report.rules().forEach(rule -> table.add(withColumn(RunPrinter.cells(rule.result()), time(rule.timing()))));
        text.add(table.toString());
        for (RuleTrial rule : report.rules()) {
            if (!rule.rows().isEmpty()) {
                text.add("%s, %d of %s:\n%s"
                        .formatted(
                                rule.result().rule().id(),
                                rule.rows().size(),
                                TextTable.count(rule.result().rowsFailed(), "row"),
                                TextTable.of(rule.rows())));
            }
        }
        if (report.whole()) {
            text.add("A run would pass %s and reject %s (%s)."
                    .formatted(
                            TextTable.count(counts.passed(), "row"),
                            TextTable.count(counts.rejected()),
                            TextTable.count(counts.duplicate(), "duplicate")));
            report.verdicts().holds().forEach(hold -> text.add("It would be held: " + hold));
        } else if (request.sample() != null) {
            text.add("Rules that compare rows with each other, and batch rules, saw only the sample.");
        }
        return text.toString().stripTrailing();
    }

    /** The message, which is long, stays last. */
    private static List<String> withColumn(List<String> cells, String added) {
        List<String> all = new ArrayList<>(cells);
        all.add(all.size() - 1, added);
        return all;
    }

    private static String time(Evaluator.Timing timing) {
        return TextTable.count(timing.took().toMillis()) + " ms"
                + (timing.rules() > 1 ? " for " + timing.rules() + " rules" : "");
    }

    ObjectNode json() {
        ObjectNode json = RunPrinter.putCounts(
                        Json.object().put("job", request.job()),
                        report.verdicts().counts())
                .put("sampled", request.sample() != null)
                .put(
                        "would_hold",
                        report.whole() ? Boolean.valueOf(report.verdicts().held()) : null)
                .put("seconds", report.took().toMillis() / 1000.0);
        ArrayNode rules = json.putArray("rules");
        for (RuleTrial rule : report.rules()) {
            ObjectNode entry = RunPrinter.json(rule.result())
                    .put("seconds", rule.timing().took().toMillis() / 1000.0)
                    .put("rules_in_scan", rule.timing().rules());
            ArrayNode rows = entry.putArray("sample");
            rule.rows().forEach(row -> row.forEach(rows.addObject()::put));
            rules.add(entry);
        }
        return json;
    }
}
