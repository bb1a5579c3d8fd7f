package sluice.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.Engine;
import sluice.engine.suggest.Suggester;
import sluice.engine.suggest.Suggestion;
import sluice.engine.suggest.Suggestions;

@Command(
        name = "suggest",
        description = "Propose rules from a table's data, as INSERT statements with their evidence.",
        sortOptions = false,
        footer = {"%nExamples:", "  sluice suggest stage.orders > rules.sql", "  sluice suggest stage.orders --apply"})
final class SuggestCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", description = "A table or view, written as in SQL.")
    String table;

    @Option(
            names = "--apply",
            description = "Save the rules, and create a job if the table has none. Changes no existing rule.")
    boolean apply;

    @Override
    public Integer call() {
        Engine engine = engine();
        Suggestions suggestions;
        try (Interruption interruption = new Interruption();
                ProgressLine progress = new ProgressLine(err(), table)) {
            suggestions = new Suggester(engine).run(table, progress, interruption.cancellation());
        }
        comment("%s: %s proposed from %s. Together they would reject %s."
                .formatted(
                        suggestions.table(),
                        TextTable.count(suggestions.rules().size(), "rule"),
                        TextTable.count(suggestions.counts().read(), "row"),
                        TextTable.count(suggestions.counts().rejected())));
        for (Suggestion suggestion : suggestions.rules()) {
            out().println();
            comment("%s %s now: %s."
                    .formatted(
                            suggestion.rule().rejects() ? "Rejects" : "Warns of",
                            TextTable.count(suggestion.rowsFailed(), "row"),
                            suggestion.evidence()));
            out().println(suggestion.insert());
        }
        if (apply) {
            Suggestions.Applied applied = suggestions.apply(engine);
            err().println("Saved " + TextTable.count(applied.saved(), "rule")
                    + (applied.jobCreated() ? " and created job " : " for job ") + applied.job() + "."
                    + (applied.kept() == 0 ? "" : " Left out " + applied.kept() + " that the table has or had."));
            applied.notice().ifPresent(err()::println);
            err().println("Next: sluice run "
                    + (applied.job().matches("[\\w.]+")
                            ? applied.job()
                            : "'" + applied.job().replace("'", "'\\''") + "'"));
        }
        return 0;
    }

    /** A line break in a name would end the comment. */
    private void comment(String text) {
        out().println("-- " + TextTable.fit(text, 500));
    }
}
