package sluice.engine.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sluice.engine.db.Session;
import sluice.metadata.Job;
import sluice.metadata.ReviewStore;
import sluice.metadata.Rule;
import sluice.metadata.RuleStore;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Spelling;
import sluice.sql.TableName;

/** Finds the rules that a job must apply, and makes sure that none has gone astray. */
public record JobRules(Session session, Job job, RuleStore store) {
    /** Edits between a rule's table name and a job's that still count as a slip. */
    private static final int SLIP = 3;

    /** The rules in force. */
    public JobRules(Session session, Job job) {
        this(session, job, session.metadata().rules());
    }

    /** With the changes that await approval, for their authors to try. */
    public JobRules asWritten() {
        return new JobRules(session, job, store.asWritten());
    }

    /** Says which of the stage's rules have a change that awaits approval, if any has. */
    public Optional<String> pendingNotice(Stage stage) {
        List<String> ids = new ReviewStore(store.sql())
                .pending().stream()
                        .filter(change -> change.stageTables().stream()
                                .map(TableName::parse)
                                .anyMatch(table -> table.equals(stage.name())
                                        || table.equals(stage.name().unqualified())))
                        .map(ReviewStore.Pending::ruleId)
                        .toList();
        return Optional.of("Changes to " + String.join(", ", ids) + " await approval. "
                        + (store.inForce()
                                ? "Runs use the rules as last approved."
                                : "They are included here, but not in a run.")
                        + " See: sluice rules pending")
                .filter(notice -> !ids.isEmpty());
    }

    public List<Rule> find(Stage stage, Findings findings) {
        List<String> names = new ArrayList<>(List.of(stage.name().sql()));
        String bare = stage.name().unqualified().sql();
        if (TableName.parse(job.stageTable()).schema() == null
                || session.ask("to_regclass(" + Quote.literal(bare) + ")::oid = "
                        + stage.relation().id())) {
            names.add(bare);
        }
        List<Rule> rules = store.activeOn(names);
        for (Rule stray : strays(session, store)) {
            if (wasMeantFor(stray, stage)) {
                findings.error(
                        stray,
                        new Mistake("Its stage_table_name, " + stray.stageTable() + ", names no table. Did you"
                                + " mean " + stage.name() + "? Correct the rule or set is_active to false."));
            }
        }
        if (rules.isEmpty()) {
            findings.error(
                    null,
                    new Mistake("No active rule in dq.etl_dq_master names " + stage.name()
                            + ", and unchecked data is not published. Add a rule, or correct its stage_table_name."
                            + pendingNotice(stage).map(notice -> " " + notice).orElse("")));
        }
        return rules;
    }

    /** Active rules on a table that neither exists nor is named by any job. */
    public static List<Rule> strays(Session session, RuleStore store) {
        Map<String, Boolean> missing = new HashMap<>();
        return store.activeWithoutJob().stream()
                .filter(rule -> missing.computeIfAbsent(
                        rule.stageTable(), name -> session.ask("""
                        NOT EXISTS (SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace, parse_ident(%s) part
                                    WHERE relname = part[cardinality(part)]::name
                                    AND CASE cardinality(part) WHEN 1 THEN pg_table_is_visible(c.oid) ELSE nspname = part[1] END)
                        """.formatted(Quote.literal(name)))))
                .toList();
    }

    /** A stray rule stops only the job whose stage it most resembles, so one slip cannot stop every load. */
    private boolean wasMeantFor(Rule stray, Stage stage) {
        TableName written = TableName.parse(stray.stageTable());
        int distance = distance(written, stage.name());
        return distance <= SLIP
                && session.metadata().jobs().all().stream()
                        .filter(other -> !other.name().equals(job.name()))
                        .allMatch(other -> distance(written, TableName.parse(other.stageTable())) >= distance);
    }

    private static int distance(TableName written, TableName meant) {
        boolean schemas = written.schema() != null && meant.schema() != null;
        return Spelling.distance(written.table(), meant.table())
                + (schemas ? Spelling.distance(requireNonNull(written.schema()), requireNonNull(meant.schema())) : 0);
    }
}
