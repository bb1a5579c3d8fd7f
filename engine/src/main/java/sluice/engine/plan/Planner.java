package sluice.engine.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.metadata.Rule;
import sluice.metadata.RuleTypeStore;
import sluice.sql.Mistake;
import sluice.sql.Spelling;
import sluice.sql.Table;
import sluice.sql.TableName;
import sluice.sql.template.RuleType;

/** Compiles a job's rules into a plan, and reports every one that cannot run. */
public final class Planner {
    private final Session session;
    private final RunValues values;
    private final Findings findings;
    private final Map<String, RuleType> types = new HashMap<>();
    private final Map<TableName, Table> tables = new HashMap<>();
    private final Set<String> namesUsed = new HashSet<>(Set.of("run_date"));

    public Planner(Session session, RunValues values, Findings findings) {
        this.session = session;
        this.values = values;
        this.findings = findings;
    }

    /** Rules must come in the byte order of their IDs. The working tables must exist, since some checks read them. */
    public Plan plan(Stage stage, List<Rule> rules) {
        List<Check> checks = new ArrayList<>();
        for (Rule rule : rules) {
            boolean afterDuplicates = Plan.removesRows(checks.stream());
            findings.attempt(rule, () -> compile(stage, rule, checks.size() + 1, afterDuplicates))
                    .ifPresent(checks::add);
        }
        return new Plan(values.job(), stage, Probes.sound(session, checks, findings));
    }

    /** The --param names that no rule has used, which are probably misspelt. */
    public List<String> unusedOverrides() {
        return values.overrides().keySet().stream()
                .filter(name -> !namesUsed.contains(name))
                .sorted()
                .toList();
    }

    private Check compile(Stage stage, Rule rule, int number, boolean afterDuplicates) {
        RuleCompiler compiler = new RuleCompiler(stage, rule, type(rule.type()), values, this::table, session);
        Check check = compiler.compile(number, afterDuplicates);
        namesUsed.addAll(compiler.namesUsed());
        return check;
    }

    private RuleType type(String name) {
        RuleTypeStore store = session.metadata().ruleTypes();
        return types.computeIfAbsent(
                name,
                key -> RuleType.of(store.find(name)
                        .orElseThrow(() -> new Mistake("There is no rule type " + name + " in dq.etl_dq_rule_type."
                                + Spelling.didYouMean(name, store.names())))));
    }

    private Table table(TableName name) {
        session.attempt(() -> tables.computeIfAbsent(
                        name, key -> new Catalog(session).require(key).table()))
                .ifPresent(error -> {
                    throw new Mistake(name + " cannot be read: " + error.fullText());
                });
        return requireNonNull(tables.get(name));
    }
}
