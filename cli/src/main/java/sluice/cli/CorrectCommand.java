package sluice.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import sluice.sql.Mistake;

@Command(
        name = "correct",
        description = "Give rejects new values for the next replay. Their originals stay as they are.",
        footer = {
            "%nExamples:",
            "  sluice correct orders --id 17 --set quantity=2 --reason 'Spelt out'",
            "  sluice correct orders --where \"country = 'UK'\" --set country=GB --reason ISO"
        })
final class CorrectCommand extends RejectsCommand {
    @Option(names = "--set", paramLabel = "COLUMN=VALUE", description = "A new value. May be repeated.")
    Map<String, String> values = new LinkedHashMap<>();

    @Option(names = "--null", paramLabel = "COLUMN", description = "A column to set to NULL. May be repeated.")
    List<String> nulls = new ArrayList<>();

    @Override
    public Integer call() {
        Map<String, @Nullable String> all = new LinkedHashMap<>(values);
        nulls.forEach(column -> all.put(column, null));
        if (all.isEmpty()) {
            throw new Mistake("Give the new values, with --set COLUMN=VALUE or --null COLUMN.");
        }
        return report(stewardship().correct(all, dryRun), "corrected", " sluice replay releases what now passes.");
    }
}
