package sluice.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.fuzzy.Decision;

@Command(
        name = "match",
        description = "Tell a fuzzy rule that two rows are the same, or are not. Later runs and replays obey.",
        footer = {"%nExample:", "  sluice match CUS-DUP 1041 2977 not-same --reason 'Father and son'"})
final class MatchCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "RULE", description = "A Fuzzy_De_Dupe or Fuzzy_Lookup rule.")
    String rule;

    @Parameters(index = "1", paramLabel = "KEY", description = "A stage row's key.")
    String key;

    @Parameters(
            index = "2",
            paramLabel = "OTHER",
            description = "Another stage row's key, or for a lookup the reference's.")
    String other;

    @Parameters(index = "3", paramLabel = "VERDICT", description = "same, not-same, or forget to withdraw either.")
    String verdict;

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why. It is kept for auditors.")
    String reason = "";

    @Option(
            names = "--run",
            paramLabel = "ID",
            description = "The run whose keys these are. Default: the rule's latest.")
    @Nullable
    Long run;

    @Override
    public Integer call() {
        long seen = new Decision(rule, key, other, verdict.replace('-', '_'), reason, run).save(engine().database());
        out().println("Recorded for the rows of run " + seen + ". It holds from the next run or replay.");
        return 0;
    }
}
