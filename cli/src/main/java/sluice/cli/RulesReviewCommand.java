package sluice.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.governance.Reviews;

/** A decision on one version of one rule. */
abstract class RulesReviewCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "RULE", description = "A dq_rule_id.")
    String rule;

    @Parameters(index = "1", paramLabel = "VERSION", description = "The version that sluice rules pending showed you.")
    int version;

    @Command(
            name = "pending",
            description = "Show the changes of rules that await approval.",
            footer = {"%nExample:", "  sluice rules pending"})
    static final class Pending extends Subcommand {
        @Override
        public Integer call() {
            List<Reviews.Proposal> pending = new Reviews(engine()).pending();
            pending.forEach(proposal -> out().printf(
                            "%s  version %d, by %s%n%n",
                            proposal.change().diff(), proposal.version(), String.join(", ", proposal.authors())));
            out().println(
                            pending.isEmpty()
                                    ? "No change awaits approval."
                                    : "Decide with: sluice rules approve RULE VERSION, or sluice rules refuse.");
            return 0;
        }
    }

    @Command(
            name = "approve",
            description = "Put someone else's change of a rule into force.",
            footer = {"%nExample:", "  sluice rules approve ORD-QTY 4"})
    static final class Approve extends RulesReviewCommand {
        @Option(names = "--reason", paramLabel = "TEXT", description = "A note for the record.")
        @Nullable
        String reason;

        @Override
        public Integer call() {
            new Reviews(engine()).approve(rule, version, reason);
            out().printf("Approved version %d of rule %s.%n", version, rule);
            return 0;
        }
    }

    @Command(
            name = "refuse",
            description = "Refuse or withdraw a change of a rule, and put the rule back as it was approved.",
            footer = {"%nExample:", "  sluice rules refuse ORD-QTY 4 --reason 'The limit is contractual'"})
    static final class Refuse extends RulesReviewCommand {
        @Option(names = "--reason", paramLabel = "TEXT", required = true, description = "Why, for the record.")
        String reason = "";

        @Override
        public Integer call() {
            new Reviews(engine()).refuse(rule, version, reason);
            out().printf("Refused version %d of rule %s. Its text stays in dq.rule_history.%n", version, rule);
            return 0;
        }
    }
}
