package sluice.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sluice.engine.files.Exporter;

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
        write(toFile ? Path.of(arguments.get(last)) : null, out -> out.write(yaml));
        return 0;
    }
}
