package sluice.engine.authoring;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import sluice.engine.db.Catalog;
import sluice.engine.db.Relation;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.plan.Findings;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Planner;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.plan.StageAccess;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Tuning;
import sluice.engine.verdict.Workspace;
import sluice.metadata.Job;
import sluice.metadata.Json;
import sluice.metadata.Rule;
import sluice.metadata.RuleResult;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.Table;
import sluice.sql.TableName;
import sluice.sql.Value;

/** Tries a rule on the rows of its examples, in temporary tables that are gone afterwards. */
public record Examples(Session session, Tuning tuning) {
    private static final List<String> RULE_KEYS = List.of("pass", "fail");
    /** Fixed, so that a type's examples about dates do not go stale. */
    private static final String RUN_DATE = "2024-03-15";

    /** What goes wrong with a rule's own examples, which are rows of the stage as they arrive. */
    public List<String> ofRule(Rule rule, List<Rule> shapedBy, Stage stage, RunValues values) {
        rule.examples().properties().forEach(entry -> {
            if (!RULE_KEYS.contains(entry.getKey()) || !entry.getValue().isArray()) {
                throw new Mistake("examples must look like {\"pass\": [{\"column\": \"value\"}], \"fail\": [...]}.");
            }
        });
        return session.rehearse(() -> compare(
                rule,
                shapedBy,
                new StageAccess(session, values).copyOf(stage, "WITH NO DATA"),
                values,
                rule.examples()));
    }

    /** What goes wrong with one example of a rule type, which brings its own parameters, tables and earlier runs. */
    public List<String> ofType(String type, JsonNode example) {
        return session.rehearse(() -> {
            example.path("tables").properties().forEach(table -> {
                List<JsonNode> rows = table.getValue().valueStream().toList();
                insert(create(table.getKey(), rows, example.path("types")).table(), rows);
            });
            if (example.has("setup")) {
                SqlText.parse("setup", example.path("setup").asText());
                attempt(
                        "The example's setup failed",
                        () -> session.execute(example.path("setup").asText()));
            }
            List<JsonNode> rows = Stream.of("pass", "fail", "rows")
                    .flatMap(key -> example.path(key).valueStream())
                    .toList();
            Stage stage = Stage.of(create("example", rows, example.path("types")));
            Job job = Job.unsaved("example", stage.name().sql());
            String runDate = example.path("run_date").asText(RUN_DATE);
            Map<String, String> date = Map.of("run_date", runDate);
            if (example.has("history")) {
                String history = Scripts.read(
                        "example-history",
                        Quote.literal(job.name()),
                        Quote.literal(runDate),
                        Quote.literal(example.get("history").toString()));
                attempt("The example's history cannot be recorded", () -> session.execute(history));
            }
            JsonNode parameters = example.has("params") ? example.get("params") : Json.object();
            Rule rule = Rule.unsaved(
                    "example", job.stageTable(), type, example.path("dq_rule").textValue(), parameters);
            return compare(
                    rule,
                    List.of(),
                    stage,
                    new RunValues(job, date, 0, RunValues.enterZone(session, job, date)),
                    example);
        });
    }

    private List<String> compare(Rule rule, List<Rule> shapedBy, Stage stage, RunValues values, JsonNode example) {
        Stream.of("pass", "fail")
                .flatMap(key -> example.path(key).valueStream())
                .flatMap(JsonNode::propertyStream)
                .forEach(cell -> stage.table().column(cell.getKey()));
        Table table = new Table(stage.source(), stage.columns());
        Map<String, JsonNode> mustPass =
                insert(table, example.path("pass").valueStream().toList());
        Map<String, JsonNode> mustFail =
                insert(table, example.path("fail").valueStream().toList());
        int rows = mustPass.size()
                + mustFail.size()
                + insert(table, example.path("rows").valueStream().toList()).size();

        Workspace workspace = Workspace.create(session, stage);
        Findings findings = new Findings(values.job().name());
        List<Rule> rules = new ArrayList<>(shapedBy);
        rules.add(rule);
        // A rule that reads other rules' flags needs one beside it.
        Optional.ofNullable(example.path("rejected_if").textValue())
                .ifPresent(text -> rules.add(
                        Rule.unsaved("other", rule.stageTable(), "Row_Level_DQ_Reject", text, Json.object())));
        Plan plan = new Planner(workspace, values, findings).plan(stage, rules);
        findings.requireNoErrors();
        RuleResult result = new Evaluator(workspace, plan, tuning)
                .evaluate(rows, step -> {})
                .results()
                .get(shapedBy.size());

        Set<String> broken = workspace.rowsThatBroke(plan.checks().get(shapedBy.size()));
        List<String> wrong = new ArrayList<>();
        mustPass.forEach((id, row) ->
                wrong.addAll(broken.contains(id) ? List.of("Example " + row + " should pass, but fails.") : List.of()));
        mustFail.forEach((id, row) -> wrong.addAll(
                broken.contains(id) ? List.of() : List.of("Example " + row + " should fail, but passes.")));
        wrong.addAll(new ExampleOutputs(session, plan, example).faults(mustPass.keySet()));
        if (example.has("outcome")
                && !example.path("outcome").asText().equals(result.outcome().label())) {
            wrong.add("The outcome should be %s, but is %s: %s."
                    .formatted(
                            example.path("outcome").asText(), result.outcome().label(), result.message()));
        }
        return wrong;
    }

    /** A column is text unless it holds a JSON number or the example gives its type. */
    private Relation create(String name, List<JsonNode> rows, JsonNode types) {
        Map<String, String> columns = new LinkedHashMap<>();
        rows.stream().flatMap(JsonNode::propertyStream).forEach(cell -> {
            JsonNode value = cell.getValue();
            String type = value.isIntegralNumber() ? "bigint" : value.isNumber() ? "numeric" : "text";
            columns.merge(
                    cell.getKey(),
                    type,
                    (earlier, later) -> value.isNull() || earlier.equals("numeric") ? earlier : later);
        });
        types.properties().stream()
                .filter(declared -> rows.isEmpty() || columns.containsKey(declared.getKey()))
                .forEach(declared -> columns.put(
                        declared.getKey(),
                        SqlText.parse("types", declared.getValue().asText()).sql()));
        TableName table = new TableName("pg_temp", name);
        String definitions = columns.entrySet().stream()
                .map(column -> Quote.identifier(column.getKey()) + " " + column.getValue())
                .collect(joining(", "));
        attempt(
                "The example's table cannot be made",
                () -> session.execute("CREATE TEMP TABLE " + table.sql() + " (" + definitions + ")"));
        return new Catalog(session).require(table);
    }

    /** Returns the rows by their identity. */
    private Map<String, JsonNode> insert(Table table, List<JsonNode> rows) {
        Map<String, JsonNode> inserted = new LinkedHashMap<>();
        for (JsonNode row : rows) {
            if (!row.isObject() || row.isEmpty()) {
                throw new Mistake("Example " + row + " must be an object of columns and their values.");
            }
            String columns = row.propertyStream()
                    .map(cell -> table.column(cell.getKey()).sql())
                    .collect(joining(", "));
            String values = row.valueStream()
                    .map(value -> value.isNull()
                            ? "NULL"
                            : Quote.literal(
                                    value.isContainerNode()
                                            ? value.toString()
                                            : Value.of(value).text()))
                    .collect(joining(", "));
            String insert = "INSERT INTO %s (%s) VALUES (%s) RETURNING ctid"
                    .formatted(table.name().sql(), columns, values);
            attempt(
                    "Example " + row + " does not fit the table",
                    () -> inserted.put(session.one(insert, id -> id.getString(1)), row));
        }
        return inserted;
    }

    private void attempt(String failure, Runnable action) {
        session.attempt(action).ifPresent(error -> {
            throw new Mistake(failure + ": " + error.fullText());
        });
    }
}
