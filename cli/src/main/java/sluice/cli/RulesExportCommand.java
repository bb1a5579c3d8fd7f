package sluice.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sluice.engine.files.Exporter;
import sluice.sql.Mistake;

@Command(
        name = "export",
        description = "Write jobs, their rules and your own rule types as YAML.",
        customSynopsis = "sluice rules export [JOB...] [FILE]",
        footer = {"%nExamples:", "  sluice rules export rules.yml", "  sluice rules export orders customers"})
final class RulesExportCommand extends Subcommand {
    @Parameters(
            paramLabel = "JOB... FILE",
            description = "The jobs (default: everything), then a file ending in .yml or .yaml (default: stdout).")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() {
        int last = arguments.size() - 1;
        boolean toFile = last >= 0 && arguments.get(last).matches("(?i).*\\.ya?ml");
        String yaml = new Exporter(engine()).export(toFile ? arguments.subList(0, last) : arguments);
        if (toFile) {
            write(Path.of(arguments.get(last)), yaml);
        } else {
            out().print(yaml);
            out().flush();
        }
        return 0;
    }

    private void write(Path file, String yaml) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            throw new Mistake("There is no folder " + folder + ".");
        }
        try {
            Files.writeString(file, yaml);
        } catch (IOException e) {
            throw new UncheckedIOException(file + " could not be written: " + e, e);
        }
        err().println("Wrote " + file + ".");
    }
}
