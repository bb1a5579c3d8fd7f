package sluice.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.seal.Verification;
import sluice.engine.seal.Verifier;
import sluice.metadata.Json;

@Command(
        name = "verify",
        description =
                "Check runs, results, rule versions, rejects and corrections against their seals. Writes nothing.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:all is as it was sealed",
            "1:something is not",
            "2:a mistake in the call, or a reject table cannot be read"
        },
        footer = {"%nExample:", "  sluice verify --anchor \"$(cat last-head.txt)\""})
final class VerifyCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", arity = "0..1", description = "Only this job's runs.")
    @Nullable
    String job;

    @Option(names = "--run", paramLabel = "N", description = "Only this run.")
    @Nullable
    Long runId;

    @Option(names = "--anchor", paramLabel = "HASH", description = "An earlier head, which must still be in the chain.")
    @Nullable
    String anchor;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    public Integer call() {
        Verification found = Verifier.verify(engine().database(), job, runId, anchor);
        if (json) {
            out().println(json(found));
        } else {
            print(found);
        }
        return found.problemCount() > 0 ? 1 : found.verified() ? 0 : 2;
    }

    private void print(Verification found) {
        found.problems().forEach(problem -> out().println(problem.describe()));
        found.unreadable()
                .forEach(table -> out().println(table + ": not verified, as this role may not read all of it"));
        String checked = TextTable.count(found.sealedRuns(), "sealed run") + " and "
                + TextTable.count(found.tables().size(), "reject table");
        if (found.problemCount() > 0) {
            out().println("NOT verified: " + TextTable.count(found.problemCount(), "problem") + " in " + checked + "."
                    + (found.problemCount() > found.problems().size()
                            ? " The first " + found.problems().size() + " are shown."
                            : ""));
        } else {
            out().println(
                            found.verified()
                                    ? "Verified " + checked + "."
                                    : "NOT verified in full. No problem in " + checked + ".");
        }
        if (found.unsealedRuns() > 0) {
            out().println("Not checked: " + TextTable.count(found.unsealedRuns(), "run")
                    + " from before sealing began.");
        }
        out().println("Head of the chain, to keep outside this database: " + found.head());
    }

    private static ObjectNode json(Verification found) {
        ObjectNode json = Json.object()
                .put("verified", found.verified())
                .put("head", found.head())
                .put("sealed_runs", found.sealedRuns())
                .put("unsealed_runs", found.unsealedRuns())
                .put("problem_count", found.problemCount());
        found.tables().forEach(json.putArray("tables")::add);
        found.unreadable().forEach(json.putArray("unreadable_tables")::add);
        ArrayNode problems = json.putArray("problems");
        found.problems()
                .forEach(problem -> problems.addObject()
                        .put("table", problem.place())
                        .put("run_id", problem.runId())
                        .put("item", problem.item())
                        .put("problem", problem.problem()));
        return json;
    }
}
