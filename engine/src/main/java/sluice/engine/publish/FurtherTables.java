package sluice.engine.publish;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Findings;
import sluice.engine.plan.Outlet;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Shape;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Workspace;
import sluice.metadata.OutputTableStore.Purpose;
import sluice.metadata.Rule;
import sluice.sql.TableName;

/** The tables that splits, multicasts, samples and term rules fill. Each is replaced as the DQ-stage is, and with it. */
public record FurtherTables(Workspace workspace, Plan plan) {
    /** @param ownTables those that the job fills otherwise */
    public void inspect(List<TableName> ownTables, Findings findings) {
        Set<TableName> taken = new HashSet<>(ownTables);
        taken.add(plan.stage().name());
        for (Outlet outlet : plan.outlets()) {
            Rule rule = plan.checks().stream()
                    .map(Check::rule)
                    .filter(each -> each.id().equals(outlet.ruleId()))
                    .findFirst()
                    .orElseThrow();
            findings.attempt(rule, () -> {
                OutputTable output = table(outlet, "true").output();
                if (!taken.add(output.name())) {
                    throw output.refusal("is already one of the job's tables");
                }
                return output.inspect();
            });
            workspace
                    .session()
                    .execute("DROP VIEW IF EXISTS " + workspace.view("outlet").sql());
        }
    }

    /** Returns what the DBA should be told. */
    public List<String> replace(long runId) {
        return write(runId, plan.outlets().stream(), plan.job().flagStage(), table -> {
            table.createIfMissing();
            table.empty();
        });
    }

    public List<String> addReleased(long runId) {
        return write(runId, plan.outlets().stream().filter(Outlet::additive), false, ReplacedTable::requireInStep);
    }

    public Map<String, String> explain() {
        Map<String, String> statements = new LinkedHashMap<>();
        plan.outlets()
                .forEach(outlet -> statements.put(
                        "Replace the content of " + outlet.table() + " with",
                        outlet.query().apply(plan.stage().passed(plan.job().flagStage()))));
        return statements;
    }

    private List<String> write(long runId, Stream<Outlet> outlets, boolean flagged, Consumer<ReplacedTable> prepare) {
        return outlets.map(outlet -> {
                    ReplacedTable table = table(outlet, plan.stage().passed(flagged));
                    prepare.accept(table);
                    long rows = table.addAll();
                    TableName name = table.output().name();
                    workspace.session().metadata().runs().recordOutput(runId, outlet.ruleId(), name.toString(), rows);
                    return "Rule %s wrote %,d to %s.".formatted(outlet.ruleId(), rows, name);
                })
                .toList();
    }

    private ReplacedTable table(Outlet outlet, String passed) {
        Session session = workspace.session();
        Stage stage = plan.stage();
        TableName view = workspace.view("outlet");
        session.execute("DROP VIEW IF EXISTS %1$s; CREATE VIEW %1$s AS %2$s"
                .formatted(view.sql(), outlet.query().apply(passed)));
        Shape columns = new Shape(
                stage.origin(), new Catalog(session).require(view).table().columns(), Map.of());
        return new ReplacedTable(OutputTable.of(
                session,
                plan.job(),
                new Stage(stage.relation(), view, stage.rowId(), columns),
                Purpose.FURTHER,
                outlet.table()));
    }
}
