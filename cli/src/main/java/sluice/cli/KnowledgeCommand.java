package sluice.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.files.KnowledgeFile;
import sluice.engine.knowledge.KnowledgeBase;
import sluice.sql.Mistake;

@Command(
        name = "knowledge",
        description = "Discover, review, export and import the domains that Domain_Cleanse rules correct values by.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "%nExamples:",
            "  sluice knowledge discover surface stage.runways surface",
            "  sluice knowledge pending surface",
            "  sluice knowledge approve 12 13 --to Asphalt"
        })
final class KnowledgeCommand extends Subcommand {
    /** The suggestions to answer. */
    static final class Chosen {
        @Parameters(paramLabel = "ID", description = "As sluice knowledge pending shows them.")
        List<Long> ids = new ArrayList<>();

        @Option(
                names = "--domain",
                paramLabel = "DOMAIN",
                description = "In place of IDs: this domain's, from --min-confidence upwards.")
        @Nullable
        String domain;

        @Option(names = "--min-confidence", paramLabel = "N", description = "From 0 to 1.")
        @Nullable
        Double minConfidence;

        KnowledgeBase.Choice choice() {
            return new KnowledgeBase.Choice(ids, domain, minConfidence);
        }
    }

    @Override
    public Integer call() {
        throw new Mistake(
                "Say what to do: sluice knowledge list, discover, pending, approve, refuse, export or import.");
    }

    @Command(name = "list", description = "List the domains and their versions.")
    void list() {
        print(knowledge().domains(), "There are no domains.");
    }

    @Command(
            name = "discover",
            description = "Propose a domain's values and misspellings from a column. A missing domain is created.")
    void discover(
            @Parameters(paramLabel = "DOMAIN") String domain,
            @Parameters(paramLabel = "TABLE") String table,
            @Parameters(paramLabel = "COLUMN") String column) {
        out().println("Made " + TextTable.count(knowledge().discover(domain, table, column), "suggestion")
                + ". See: sluice knowledge pending " + domain);
    }

    @Command(name = "pending", description = "List the suggestions that wait for an answer, the commonest first.")
    void pending(
            @Parameters(paramLabel = "DOMAIN", arity = "0..1") @Nullable String domain,
            @Option(names = "--limit", paramLabel = "N", defaultValue = "50", description = "Default: 50.") int limit) {
        print(knowledge().pending(domain, limit), "No suggestion is pending.");
    }

    @Command(name = "approve", description = "Teach the domain these values, as suggested.")
    void approve(
            @Mixin Chosen chosen,
            @Option(names = "--to", paramLabel = "VALUE", description = "Correct them to this value instead.") @Nullable
                    String to) {
        out().println("Approved " + TextTable.count(knowledge().approve(chosen.choice(), to), "suggestion")
                + ". sluice replay releases the rejects that now pass.");
    }

    @Command(name = "refuse", description = "Teach the domain that these values are not what was suggested.")
    void refuse(
            @Mixin Chosen chosen,
            @Option(names = "--invalid", description = "Also list them as invalid.") boolean invalid) {
        out().println("Refused " + TextTable.count(knowledge().refuse(chosen.choice(), invalid), "suggestion") + ".");
    }

    @Command(name = "export", description = "Write domains as YAML.")
    void export(
            @Parameters(
                            paramLabel = "DOMAIN",
                            arity = "0..*",
                            description = "Default: all but those that come with Sluice.")
                    @Nullable
                    List<String> domains,
            @Option(
                            names = {"-o", "--output"},
                            paramLabel = "FILE",
                            description = "Default: stdout.")
                    @Nullable
                    Path file) {
        String yaml = KnowledgeFile.write(knowledge().export(domains == null ? List.of() : domains));
        write(file, out -> out.write(yaml));
    }

    @Command(name = "import", description = "Add and change the domains in a YAML file, all or none.")
    void load(
            @Parameters(paramLabel = "FILE") Path file,
            @Option(names = "--prune", description = "Also remove from those domains what the file lacks.")
                    boolean prune) {
        knowledge().store(KnowledgeFile.read(file), prune).forEach(out()::println);
    }

    private void print(List<Map<String, String>> rows, String none) {
        out().print(rows.isEmpty() ? none + "\n" : TextTable.of(rows));
        out().flush();
    }

    private KnowledgeBase knowledge() {
        return new KnowledgeBase(engine());
    }
}
