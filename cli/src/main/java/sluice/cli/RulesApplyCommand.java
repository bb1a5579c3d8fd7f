package sluice.cli;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.files.Applier;
import sluice.engine.files.Change.Action;
import sluice.engine.governance.Reviews;

@Command(
        name = "apply",
        description = "Show how rules files differ from the database, and with --yes make it match them.",
        footer = {"%nExamples:", "  sluice rules apply rules/*.yml", "  sluice rules apply rules/*.yml --prune --yes"})
final class RulesApplyCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Files as sluice rules export writes them.")
    List<Path> files;

    @Option(names = "--yes", description = "Make the changes, all or none.")
    boolean yes;

    @Option(
            names = "--prune",
            description = "Delete rules that are on the files' stage tables but in none of the files.")
    boolean prune;

    @Override
    public Integer call() {
        Applier.Report report = Applier.apply(engine(), files, prune, yes);
        report.changes().forEach(change -> out().println(change.diff()));
        if (!report.unlisted().isEmpty()) {
            err().println("In no file, and kept without --prune: " + String.join(", ", report.unlisted()) + ".");
        }
        long added = report.count(Action.ADD);
        long changed = report.count(Action.CHANGE);
        long deleted = report.count(Action.DELETE);
        if (report.changes().isEmpty()) {
            out().println("No changes.");
        } else if (yes) {
            out().println("%d added, %d changed, %d deleted, %d unchanged."
                    .formatted(added, changed, deleted, report.unchanged()));
            if (!new Reviews(engine()).pending().isEmpty()) {
                err().println(
                                "Runs ignore changes of rules until someone else approves them. See: sluice rules pending");
            }
        } else {
            out().println("%d to add, %d to change, %d to delete. Nothing was changed: add --yes to apply."
                    .formatted(added, changed, deleted));
        }
        return 0;
    }
}
