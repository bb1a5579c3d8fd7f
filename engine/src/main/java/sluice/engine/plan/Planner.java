package sluice.engine.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.engine.shape.Procedures;
import sluice.engine.verdict.Workspace;
import sluice.metadata.Rule;
import sluice.metadata.RuleTypeStore;
import sluice.sql.Mistake;
import sluice.sql.Spelling;
import sluice.sql.Table;
import sluice.sql.TableName;
import sluice.sql.template.RuleType;

/** Compiles a job's rules into a plan, and reports every one that cannot run. */
public final class Planner {
    private final Workspace workspace;
    private final Session session;
    private final RunValues values;
    private final Findings findings;
    private final Map<String, RuleType> types = new HashMap<>();
    private final Map<TableName, Table> tables = new HashMap<>();
    private final Set<String> namesUsed = new HashSet<>(Set.of("run_date"));

    public Planner(Workspace workspace, RunValues values, Findings findings) {
        this.workspace = workspace;
        this.session = workspace.session();
        this.values = values;
        this.findings = findings;
    }

    /** Rules must come in the byte order of their IDs. */
    public Plan plan(Stage origin, List<Rule> rules) {
        // A load and a sample know a row by its source values.
        boolean keepsOriginals = !values.job().load().isEmpty()
                || rules.stream().anyMatch(rule -> rule.type().equalsIgnoreCase("Sample"));
        Shaping shaping = new Shaping(workspace, origin, keepsOriginals);
        List<Check> shapers = new ArrayList<>();
        Map<Integer, Rule> others = new LinkedHashMap<>();
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            int number = i + 1;
            findings.attempt(rule, () -> type(rule.type())).ifPresent(type -> {
                if (type.kind() == RuleType.Kind.SHAPE) {
                    findings.attempt(rule, () -> shape(shaping, rule, number)).ifPresent(shapers::addAll);
                } else {
                    others.put(number, rule);
                }
            });
        }
        others.values()
                .removeIf(rule ->
                        findings.attempt(rule, () -> reserve(shaping, rule)).isEmpty());

        Stage stage = shaping.finish();
        List<Check> checks = new ArrayList<>();
        others.forEach((number, rule) -> {
            boolean afterDuplicates = Plan.removesRows(checks.stream());
            findings.attempt(rule, () -> compiler(stage, rule).compile(number, afterDuplicates))
                    .ifPresent(checks::add);
        });
        return new Plan(
                values.job(),
                stage,
                Stream.concat(shapers.stream(), Probes.sound(session, checks, findings).stream())
                        .sorted(Comparator.comparing(Check::number))
                        .toList(),
                shaping);
    }

    /** The --param names that no rule has used, which are probably misspelt. */
    public List<String> unusedOverrides() {
        return values.overrides().keySet().stream()
                .filter(name -> !namesUsed.contains(name))
                .sorted()
                .toList();
    }

    /** Returns the rule's check, or none if it cannot run. */
    private List<Check> shape(Shaping shaping, Rule rule, int number) {
        List<Check> sound =
                Probes.sound(session, List.of(compiler(shaping.top(), rule).compile(number, false)), findings);
        sound.forEach(
                check -> check.procedure().flatMap(Procedure::layer).ifPresent(layer -> shaping.add(check, layer)));
        return sound;
    }

    private Rule reserve(Shaping shaping, Rule rule) {
        Procedures.of(type(rule.type()))
                .flatMap(
                        factory -> factory.reserve(compiler(shaping.top(), rule).context()))
                .ifPresent(layer -> shaping.add(null, layer));
        return rule;
    }

    private RuleCompiler compiler(Stage stage, Rule rule) {
        return new RuleCompiler(stage, rule, type(rule.type()), values, this::table, workspace, namesUsed::add);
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
