package sluice.engine.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.engine.db.Target;
import sluice.engine.plan.Check.Phase;
import sluice.engine.shape.Procedures;
import sluice.engine.verdict.Workspace;
import sluice.metadata.Rule;
import sluice.sql.Cell;
import sluice.sql.DeDupeUpdate;
import sluice.sql.Mentions;
import sluice.sql.Mistake;
import sluice.sql.Placeholders;
import sluice.sql.Quote;
import sluice.sql.Spelling;
import sluice.sql.SqlText;
import sluice.sql.Table;
import sluice.sql.TableName;
import sluice.sql.Value;
import sluice.sql.template.Arguments;
import sluice.sql.template.RuleContext;
import sluice.sql.template.RuleType;

/** Turns one rule into a check. It reads names and text only; whether the SQL runs is for {@link Probes} to find. */
final class RuleCompiler {
    private static final List<String> COMMON_PARAMETERS = List.of("where", "blank_is_null");

    private final Stage stage;
    private final Rule rule;
    private final RuleType type;
    private final RunValues values;
    private final Session session;
    private final Scoping scoping;
    private final Workspace workspace;
    private final Placeholders placeholders;
    private final Arguments arguments;
    private final @Nullable SqlText where;

    RuleCompiler(
            Stage stage,
            Rule rule,
            RuleType type,
            RunValues values,
            Function<TableName, Table> tables,
            Workspace workspace,
            Consumer<String> nameUsed) {
        this.workspace = workspace;
        this.session = workspace.session();
        this.stage = stage;
        this.rule = rule;
        this.type = type;
        this.values = values;
        this.placeholders = new Placeholders(name -> {
            nameUsed.accept(name);
            return values.find(name, rule);
        });
        rejectUnknownParameters();
        this.arguments = new Arguments(type, rule.parameters(), new RuleContext(stage.table(), tables, placeholders));
        JsonNode filter = rule.parameters().path("where");
        if (rule.parameters().hasNonNull("where") && !filter.isTextual()) {
            throw new Mistake("Parameter where must be a SQL condition in a JSON string, not " + filter + ".");
        }
        this.where = filter.isTextual() ? filled(SqlText.condition("where", filter.asText())) : null;
        this.scoping = new Scoping(session, stage, where);
    }

    Procedure.Context context() {
        return new Procedure.Context(workspace, stage, rule, arguments, placeholders, values);
    }

    /** @param afterDuplicates whether an earlier de-dupe rule may have removed rows */
    Check compile(int number, boolean afterDuplicates) {
        Optional<Procedure.Factory> factory = Procedures.of(type);
        if (factory.isPresent()) {
            return computed(number, factory.get(), afterDuplicates);
        }
        if (type.kind() == RuleType.Kind.DE_DUPE) {
            return deDupe(number, afterDuplicates);
        }
        if (type.kind() == RuleType.Kind.FIT) {
            return fit(number);
        }
        boolean own = type.template() == null;
        SqlText text = own ? scoping.withoutFlagsInWholeRows(sql()) : sql();
        if (own) {
            scoping.requireWholeIdentity(text);
        }
        Scope scope = type.kind() == RuleType.Kind.ROW ? scoping.ofCondition(text) : scoping.ofQuery(text);
        boolean standsIn = scope.standsIn() || (type.kind() == RuleType.Kind.BATCH && where != null);
        SqlText read = standsIn && own ? text.unqualifying(stage.name()) : text;
        return switch (type.kind()) {
            case SET -> check(number, scoping.phase(scope, text), scope, new Logic.RowSet(read));
            // A template reads the stage by its bare name, which only a stand-in gives it.
            case BATCH -> check(number, Phase.BATCH, own ? scope : scope.withIdentity(), new Logic.BatchQuery(read));
            default -> check(number, scoping.phase(scope, text), scope, new Logic.Condition(read));
        };
    }

    private SqlText sql() {
        String template = type.template();
        if (template == null) {
            return filled(SqlText.condition(
                    "dq_rule",
                    ownText().orElseThrow(() -> new Mistake("A " + type.name() + " rule needs its SQL in dq_rule."))));
        }
        if (ownText().isPresent()) {
            throw takesNoText();
        }
        return arguments.sql(template, builtInNames());
    }

    private Mistake takesNoText() {
        return new Mistake(
                "A " + type.name()
                        + " rule takes no dq_rule, and would ignore it. Set it to NULL. To limit the rule to some rows, put \"where\" in rule_params.");
    }

    private Map<String, Value> builtInNames() {
        String alias = Quote.identifier(stage.alias());
        String rowsRead = "current_setting('sluice.rows_read')::bigint";
        // As written and not as filled in, so that it names the same measure whatever the run's parameters.
        String whereClause =
                where == null ? "" : " where " + rule.parameters().path("where").asText();
        return Map.ofEntries(
                Map.entry("stage", new Value.Sql(alias, stage.name().sql())),
                Map.entry("rows", Value.Sql.of(alias)),
                Map.entry("row", Value.Sql.of(stage.rowId().of(stage.alias()))),
                Map.entry("job", new Value.Text(values.job().name())),
                Map.entry("rule_id", new Value.Text(rule.id())),
                Map.entry("run_id", values.find("run_id", rule).orElseThrow()),
                Map.entry(
                        "run_date", Value.Sql.of(Quote.literal(values.runDate().toString()) + "::date")),
                Map.entry("rows_read", Value.Sql.of(rowsRead)),
                Map.entry("rows_rejected", Value.Sql.of("current_setting('sluice.rows_rejected')::bigint")),
                Map.entry("row_count", Value.Sql.of(where == null ? rowsRead : "(SELECT count(*) FROM " + alias + ")")),
                Map.entry("where_clause", new Value.Text(whereClause)));
    }

    private Check computed(int number, Procedure.Factory factory, boolean afterDuplicates) {
        Procedure procedure = factory.compile(context());
        if (ownText().isPresent() && procedure.expressions().isEmpty()) {
            throw takesNoText();
        }
        Logic logic = new Logic.Computed(procedure);
        if (type.kind() == RuleType.Kind.SHAPE) {
            if (scoping.ofQuery(null).flags()
                    || procedure.expressions().stream()
                            .anyMatch(text -> scoping.ofCondition(text).flags()
                                    && !Mentions.in(text).subquery())) {
                throw new Mistake("A shaping rule runs before every check, so it cannot read the flags.");
            }
            return check(number, Phase.SHAPE, Scope.of(stage, false), logic);
        }
        Scope scope = afterDuplicates ? Scope.of(stage, true).filtered("is_duplicate = '0'") : scoping.ofQuery(null);
        return check(number, Phase.DE_DUPE, scope, logic);
    }

    private Check fit(int number) {
        Target target = Target.of(
                session,
                new Catalog(session)
                        .require(arguments.tables().iterator().next().name()));
        Fit fit =
                Fit.of(target, stage.table(), arguments::cell, rule.parameters().path("columns"));
        Scope scope = scoping.ofQuery(null);
        return check(number, scoping.phase(scope, null), scope, fit.logic(List.of()));
    }

    private Check deDupe(int number, boolean afterDuplicates) {
        List<Cell> keys = arguments.cells("keys");
        if (keys.isEmpty() == ownText().isEmpty()) {
            throw new Mistake(
                    "A De_Dupe_Check needs either keys in rule_params or an UPDATE in dq_rule, and not both.");
        }
        return keys.isEmpty() ? byUpdate(number, afterDuplicates) : byKeys(number, keys);
    }

    private Check byKeys(int number, List<Cell> keys) {
        Optional<SqlText> orderBy =
                arguments.get("order_by").map(text -> filled(SqlText.parse("order_by", text.asText())));
        Logic logic = new Logic.Keys(
                keys,
                orderBy.map(text -> SortKey.all(text, stage.table(), arguments::cell))
                        .orElse(List.of()),
                arguments.get("nulls_equal").orElseThrow().asBoolean(),
                arguments.get("prefer_passing").map(JsonNode::asBoolean).orElse(orderBy.isEmpty()));
        return check(number, Phase.DE_DUPE, scoping.ofQuery(orderBy.orElse(null)), logic);
    }

    private Check byUpdate(int number, boolean afterDuplicates) {
        for (String parameter : List.of("order_by", "nulls_equal", "prefer_passing")) {
            if (rule.parameters().has(parameter)) {
                throw new Mistake(parameter + " goes with keys. An UPDATE in dq_rule chooses its own survivor.");
            }
        }
        SqlText text = filled(SqlText.parse("dq_rule", ownText().orElseThrow()));
        DeDupeUpdate update = DeDupeUpdate.read(text);
        if (!update.target().equals(stage.name())
                && !update.target().equals(stage.name().unqualified())) {
            throw new Mistake(
                    "The UPDATE must be of the rule's own table, " + stage.name() + ", not " + update.target() + ".");
        }

        scoping.requireWholeIdentity(text);
        SqlText with = update.with();
        boolean flags = afterDuplicates
                || scoping.ofQuery(update.condition()).flags()
                || scoping.ofQuery(with).flags();
        boolean standsIn = flags || where != null || stage.isCopy();
        DeDupeUpdate read = standsIn ? DeDupeUpdate.read(text.unqualifying(stage.name())) : update;
        Scope scope = new Scope(
                stage,
                read.alias(),
                flags,
                afterDuplicates ? "is_duplicate = '0'" : standsIn ? "true" : null,
                with == null ? null : requireNonNull(read.with()).sql());
        return check(number, Phase.DE_DUPE, scope, new Logic.Condition(read.condition()));
    }

    private Check check(int number, Phase phase, Scope scope, Logic logic) {
        String message = Objects.requireNonNullElseGet(rule.description(), arguments::message);
        return new Check(number, rule, type, arguments, message, phase, scope, where, logic);
    }

    private Optional<String> ownText() {
        return Optional.ofNullable(rule.text()).filter(text -> !text.isBlank());
    }

    private SqlText filled(SqlText text) {
        return placeholders.fill(text).unqualifyingColumns(stage.name());
    }

    /** Comes first, since a misspelt key is the likely cause of a missing one. */
    private void rejectUnknownParameters() {
        Set<String> known = new TreeSet<>(COMMON_PARAMETERS);
        type.parameters().forEach(parameter -> known.add(parameter.name()));
        known.addAll(Placeholders.namesIn(rule.text() + " " + rule.parameters()));
        rule.parameters().fieldNames().forEachRemaining(name -> {
            if (!known.contains(name)) {
                String guess = Spelling.didYouMean(name, known);
                throw new Mistake("rule_params has " + name + ", which the rule does not use."
                        + (guess.isEmpty() ? " It takes " + String.join(", ", known) + "." : guess));
            }
        });
    }
}
