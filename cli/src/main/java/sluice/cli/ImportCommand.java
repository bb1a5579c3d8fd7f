package sluice.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.transfer.Corrections;
import sluice.engine.transfer.Import;
import sluice.engine.transfer.ReadOptions;
import sluice.sql.Mistake;

@Command(
        name = "import",
        description =
                "Load a CSV, TSV, gzip or .xlsx file into a table, or an edited export of rejects as corrections.",
        footer = {
            "%nExamples:",
            "  sluice import orders.csv stage.orders --replace",
            "  sluice import rejects.xlsx rejects:orders --reason 'Checked with sales'",
            "  sluice import scans stage.invoices --column scan --name-column file_name"
        })
final class ImportCommand extends Subcommand {
    private static final String REJECTS = "rejects:";

    @Parameters(index = "0", paramLabel = "FILE", description = "The file, or - for standard input.")
    Path file;

    @Parameters(
            index = "1",
            paramLabel = "TABLE",
            description = "The table, created with text columns if it is missing; or rejects:JOB.")
    String table;

    @Option(names = "--replace", description = "Empty the table first, in the same transaction.")
    boolean replace;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
    @Nullable
    String encoding;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "A character, or tab. Default: whichever of , ; | and tab fits.")
    @Nullable
    String delimiter;

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "Default: the first that is neither hidden nor empty.")
    @Nullable
    String sheet;

    @Option(
            names = "--skip",
            paramLabel = "N",
            description = "The number of lines above the header. Default: those of a title.")
    @Nullable
    Integer skip;

    @Option(names = "--no-quotes", description = "Read quotes as ordinary characters, so that each line is a row.")
    boolean noQuotes;

    @Option(names = "--ignore-extra", description = "Leave out the columns that the table lacks.")
    boolean ignoreExtra;

    @Option(names = "--reason", paramLabel = "TEXT", description = "For corrections: why, for the record.")
    @Nullable
    String reason;

    @Option(
            names = "--exact",
            description = "For corrections: also take changes that look like a spreadsheet's reformatting.")
    boolean exact;

    @Option(names = "--dry-run", description = "For corrections: check and count them, and change nothing.")
    boolean dryRun;

    @ArgGroup(exclusive = false)
    @Nullable
    ColumnFilesOption files;

    @Override
    public Integer call() {
        boolean corrections = table.startsWith(REJECTS);
        if (corrections ? reason == null || replace || files != null : reason != null || exact || dryRun) {
            throw new Mistake(
                    "Corrections go to rejects:JOB, and need --reason. Only they take --reason, --exact and --dry-run, and they take neither --replace nor --column.");
        }
        if (files != null) {
            if (replace) {
                throw new Mistake(
                        "--column sets a column in the rows that the table has, so it does not go with --replace.");
            }
            out().println("Set " + files.column + " in "
                    + TextTable.count(files.of(engine(), table, file).read(), "row") + ".");
            return 0;
        }
        Import importer = new Import(
                engine(),
                ReadOptions.of(encoding, delimiter, sheet, skip, ignoreExtra).withQuotes(!noQuotes),
                err()::println);
        Path source = file.toString().equals("-") ? null : file;
        if (reason == null) {
            out().println("Imported " + TextTable.count(importer.into(source, table, replace), "row") + " into " + table
                    + ".");
        } else {
            long rejects = Corrections.apply(
                    importer,
                    source,
                    new Corrections.Request(table.substring(REJECTS.length()), reason, exact, dryRun));
            out().println(TextTable.count(rejects, "reject")
                    + (dryRun
                            ? " would be corrected."
                            : " corrected." + (rejects == 0 ? "" : " sluice replay releases what now passes.")));
        }
        return 0;
    }
}
