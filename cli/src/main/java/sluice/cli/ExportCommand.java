package sluice.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.transfer.Export;

@Command(
        name = "export",
        description = "Write a table, a run's rejects or its match results to CSV, .xlsx or JSON Lines.",
        footer = {
            "%nExamples:",
            "  sluice export stage.orders_dq orders.csv",
            "  sluice export rejects:orders rejects.xlsx",
            "  sluice export stage.invoices scans --column scan --name-column file_name"
        })
final class ExportCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "A table or view, rejects:JOB, groups:JOB or matches:JOB.")
    String source;

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "The file, or - for standard output. A name that ends in .gz is compressed.")
    Path file;

    @Option(
            names = "--run",
            paramLabel = "N",
            description = "The run whose results are wanted. Default: the job's latest.")
    @Nullable
    Long run;

    @Option(names = "--open", description = "For rejects:JOB: the open rejects of every run.")
    boolean open;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "csv, tsv, xlsx or jsonl. Default: the file's extension.")
    @Nullable
    String format;

    @Option(
            names = "--raw",
            description = "CSV for a program: put no apostrophe before text that a spreadsheet would run.")
    boolean raw;

    @ArgGroup(exclusive = false)
    @Nullable
    ColumnFilesOption files;

    @Override
    public Integer call() {
        if (files != null) {
            err().println("Wrote "
                    + TextTable.count(files.of(engine(), source, file).write(), "file") + " to " + file + ".");
            return 0;
        }
        boolean piped = file.toString().equals("-");
        Export.Format kind = Export.Format.named(format != null ? format : piped ? "csv" : file.toString());
        Export export = new Export(engine(), source, run, open, kind, raw, err()::println);
        try {
            // System.out would swallow a failure to write.
            long rows = piped ? export.to(new FileOutputStream(FileDescriptor.out)) : export.to(file);
            err().println("Wrote " + TextTable.count(rows, "row") + (piped ? "" : " to " + file) + ".");
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException("The output could not be written: " + e, e);
        }
    }
}
