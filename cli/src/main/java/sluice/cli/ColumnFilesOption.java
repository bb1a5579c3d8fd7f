package sluice.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;
import sluice.engine.Engine;
import sluice.engine.transfer.ColumnFiles;

/** The options for a column that is kept as one file per row. */
final class ColumnFilesOption {
    @Option(
            names = "--column",
            required = true,
            paramLabel = "COLUMN",
            description = "The column that is one file per row. FILE is then their folder.")
    String column = "";

    @Option(
            names = "--name-column",
            required = true,
            paramLabel = "COLUMN",
            description = "The column that holds each row's file name.")
    String nameColumn = "";

    ColumnFiles of(Engine engine, String table, Path folder) {
        return new ColumnFiles(engine, table, column, nameColumn, folder);
    }
}
