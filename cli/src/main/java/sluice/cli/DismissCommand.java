package sluice.cli;

import picocli.CommandLine.Command;

@Command(
        name = "dismiss",
        description =
                "Close rejects, so that no replay releases them. They stay in the reject table. This cannot be undone.",
        footer = {"%nExample:", "  sluice dismiss orders --rule ORD-DUP --reason 'True duplicates'"})
final class DismissCommand extends RejectsCommand {
    @Override
    public Integer call() {
        return report(stewardship().dismiss(dryRun), "dismissed", "");
    }
}
