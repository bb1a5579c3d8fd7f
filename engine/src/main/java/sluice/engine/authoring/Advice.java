package sluice.engine.authoring;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Findings;
import sluice.engine.plan.Logic;
import sluice.engine.plan.Plan;
import sluice.engine.plan.SortKey;
import sluice.engine.plan.Stage;
import sluice.metadata.Rule;
import sluice.sql.Cell;
import sluice.sql.Mentions;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.Table;
import sluice.sql.TableName;
import sluice.sql.template.RuleType;

/** Warns of rules that run, but probably do not do what their author meant. */
record Advice(Session session, Plan plan, Findings findings) {
    private static final int SAMPLE_ROWS = 1000;

    void give() {
        for (Check check : plan.checks()) {
            onUncheckedParents(check);
            check.terms().forEach(term -> onNulls(check, term));
            onSlowFunctions(check);
            if (check.logic() instanceof Logic.Keys) {
                onTextOrder(check);
            }
            Rule rule = check.rule();
            if (check.phase() == Check.Phase.BATCH && (rule.warnThreshold() != null || rule.holdThreshold() != null)) {
                findings.warn(
                        rule,
                        "A batch rule flags no rows, so its thresholds do nothing. Its severity decides whether it holds or warns.");
            }
        }
    }

    private void onUncheckedParents(Check check) {
        for (Table parent : check.arguments().tables()) {
            if (check.phase() == Check.Phase.BATCH
                    || check.type().kind() == RuleType.Kind.FIT
                    || parent.name().equals(plan.stage().name())) {
                continue;
            }
            session.metadata().jobs().all().stream()
                    .filter(job -> List.of(parent.name(), parent.name().unqualified())
                            .contains(TableName.parse(job.stageTable())))
                    .findFirst()
                    .ifPresent(job -> findings.warn(
                            check.rule(),
                            "%s is the unchecked stage of job %s, so a row may match one that the job rejects. Refer to %s instead."
                                    .formatted(
                                            parent.name(),
                                            job.name(),
                                            Objects.requireNonNullElse(
                                                    job.dqStageTable(),
                                                    parent.name().withSuffix("_dq")))));
        }
    }

    private void onNulls(Check check, SqlText term) {
        if (check.rule().text() == null) {
            return;
        }
        for (int i = 0; i < term.size(); i++) {
            if (term.at(i).isAny("=", "<>", "!=") && term.at(i + 1).is("null")) {
                findings.warn(
                        check.rule(),
                        "A comparison with NULL is never true. Write IS NULL or IS NOT NULL.",
                        term.at(i).place());
            }
            if (term.at(i).is("not")
                    && term.at(i + 1).is("in")
                    && term.at(i + 3).is("select")) {
                findings.warn(
                        check.rule(),
                        "NOT IN is never true once its subquery gives a NULL, and is slow on a large table. Write NOT EXISTS, or use a Foreign_Key rule.",
                        term.at(i).place());
            }
        }
    }

    private void onSlowFunctions(Check check) {
        if (check.rule().text() == null) {
            return;
        }
        Set<String> called = check.terms().stream()
                .flatMap(term -> Mentions.in(term).functions().stream())
                .collect(Collectors.toSet());
        new TreeMap<>(new Catalog(session).functions(called)).forEach((name, traits) -> {
            if (traits.costly() && traits.serial()) {
                findings.warn(
                        check.rule(),
                        "Function " + name
                                + " is not marked PARALLEL SAFE, so this rule runs on one core. If it is safe, mark it so with ALTER FUNCTION.");
            }
        });
    }

    private void onTextOrder(Check check) {
        Stage stage = plan.stage();
        check.arguments().get("order_by").stream()
                .flatMap(text -> SqlText.parse("order_by", text.asText()).splitAtCommas().stream())
                .flatMap(item -> SortKey.bareColumn(SortKey.read(item).expression(), stage.table()).stream())
                .filter(column -> column.isText() && holdsNumbers(stage.cell(column)))
                .forEach(column -> findings.warn(
                        check.rule(),
                        "order_by sorts %s as text, where 10 comes before 9, but it holds numbers. Write %s::numeric."
                                .formatted(column.name(), column.name())));
    }

    private boolean holdsNumbers(Cell cell) {
        Stage stage = plan.stage();
        return !plan.job().fillsStage()
                && !stage.isShaped(cell.column().name())
                && session.ask(
                        "count(number) > 0.9 * count(*) FROM (SELECT %s FROM %s AS %s WHERE %s LIMIT %d) AS few (number)"
                                .formatted(
                                        cell.number(),
                                        stage.name().sql(),
                                        Quote.identifier(stage.alias()),
                                        cell.present(),
                                        SAMPLE_ROWS));
    }
}
