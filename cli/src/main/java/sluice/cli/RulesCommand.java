package sluice.cli;

import picocli.CommandLine.Command;
import sluice.sql.Mistake;

@Command(
        name = "rules",
        description = "Keep jobs and rules in YAML files, review changes, or convert them from dbt and data contracts.",
        subcommands = {
            RulesExportCommand.class,
            RulesApplyCommand.class,
            RulesReviewCommand.Pending.class,
            RulesReviewCommand.Approve.class,
            RulesReviewCommand.Refuse.class,
            RulesConvertCommand.FromDbt.class,
            RulesConvertCommand.FromOdcs.class
        },
        synopsisSubcommandLabel = "COMMAND",
        footer = {"%nExample:", "  sluice rules export rules.yml", "  sluice rules apply rules.yml"})
final class RulesCommand extends Subcommand {

    @Override
    public Integer call() {
        throw new Mistake(
                "Say what to do: sluice rules export, apply, pending, approve, refuse, from-dbt or from-odcs.");
    }
}
