package sluice.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.seal.Erasure;
import sluice.sql.Mistake;

@Command(
        name = "erase",
        description = "Blank one person's rejects and their corrections for good, and record that without the values.",
        footer = {"%nExample:", "  sluice erase --match email=buyer@example.com --reason 'Request 4711' --dry-run"})
final class EraseCommand extends Subcommand {
    @Parameters(
            paramLabel = "JOB",
            arity = "0..1",
            description = "Default: every job whose reject table has the columns.")
    @Nullable
    String job;

    // Not a map, since picocli's complaint about a malformed pair would quote it.
    @Option(
            names = "--match",
            required = true,
            paramLabel = "COLUMN=VALUE",
            description = "The exact text of a column. If repeated, all must match.")
    List<String> pairs = List.of();

    @Option(
            names = "--reason",
            required = true,
            paramLabel = "TEXT",
            description = "Why. It is kept, so leave the person out of it.")
    String reason = "";

    @Option(names = "--dry-run", description = "Count the rows, and change nothing.")
    boolean dryRun;

    @Override
    public Integer call() {
        Map<String, String> match = new LinkedHashMap<>();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2 || match.put(parts[0], parts[1]) != null) {
                throw new Mistake("--match takes COLUMN=VALUE, once for each column.");
            }
        }
        if (job != null && job.contains("=")) {
            throw new Mistake("Put --match before each COLUMN=VALUE.");
        }
        Erasure.Result result = Erasure.erase(engine().database(), job, match, reason, dryRun);
        result.erased()
                .forEach((table, rows) -> out().println(table + ": " + (dryRun ? "would erase " : "erased ")
                        + TextTable.count(rows, table.equals(Erasure.CLEANSED) ? "record" : "reject") + "."));
        result.elsewhere()
                .forEach((table, rows) -> out().println(table + ": still holds " + TextTable.count(rows, "matching row")
                        + ". It is yours to clear."));
        result.unsearched()
                .forEach(table ->
                        out().println(table + ": not searched, as it is missing, lacks a column or may not be read."));
        return 0;
    }
}
