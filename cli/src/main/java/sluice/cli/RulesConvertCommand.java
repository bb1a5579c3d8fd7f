package sluice.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.files.Conversion;
import sluice.engine.files.DbtFile;
import sluice.engine.files.OdcsFile;
import sluice.sql.Mistake;
import sluice.sql.SqlText;

/** Prints another tool's checks as a rules file, and on stderr what was left behind. It needs no database. */
abstract class RulesConvertCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The YAML file to convert.")
    Path file;

    @Option(names = "--schema", paramLabel = "NAME", description = "The schema of the stage tables, written as in SQL.")
    @Nullable
    String schema;

    abstract Conversion convert(@Nullable String schemaName);

    @Override
    public Integer call() {
        Conversion conversion = convert(schema == null ? null : name(schema));
        out().print(conversion.yaml());
        out().flush();
        conversion.omissions().forEach(omission -> err().println("not carried over: " + omission));
        err().println("%s made, %d not carried over."
                .formatted(
                        TextTable.count(conversion.size(), "rule"),
                        conversion.omissions().size()));
        return 0;
    }

    private static String name(String written) {
        SqlText text = SqlText.parse("--schema", written);
        if (text.size() != 1 || !text.at(0).isName()) {
            throw new Mistake("--schema takes one name, written as in SQL: stage or '\"Stage\"'.");
        }
        return text.at(0).name();
    }

    @Command(
            name = "from-dbt",
            description =
                    "Print a dbt schema.yml's generic tests as a rules file, and list what could not be carried over.",
            footer = {"%nExample:", "  sluice rules from-dbt models/schema.yml --schema stage > rules.yml"})
    static final class FromDbt extends RulesConvertCommand {
        @Override
        Conversion convert(@Nullable String schemaName) {
            return DbtFile.convert(file, schemaName);
        }
    }

    @Command(
            name = "from-odcs",
            description =
                    "Print an Open Data Contract Standard file's checks as a rules file, and list what could not be carried over.",
            footer = {"%nExample:", "  sluice rules from-odcs orders.odcs.yaml --schema stage > rules.yml"})
    static final class FromOdcs extends RulesConvertCommand {
        @Override
        Conversion convert(@Nullable String schemaName) {
            return OdcsFile.convert(file, schemaName);
        }
    }
}
