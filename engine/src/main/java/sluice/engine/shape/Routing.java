package sluice.engine.shape;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import sluice.engine.plan.Check;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Outlet;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Digest;
import sluice.sql.SqlText;
import sluice.sql.TableName;

/**
 * A rule that sends rows that pass to a further table. They are all in the DQ-stage as well.
 *
 * @param condition true for a row that it wants, where it does not want them all
 * @param tables makes its outlets
 */
record Routing(Context context, Optional<SqlText> condition, Function<Selection, List<Outlet>> tables)
        implements Procedure {
    /** The rows that a rule may take, among those that a plan has shaped. */
    record Selection(Check check, Plan plan) {
        String selected() {
            return plan.shaping().selectionOf(check);
        }

        /** A FROM and WHERE of the selected rows that passed. */
        String rows(String passed) {
            return plan.stage().from() + " WHERE " + passed + " AND " + selected();
        }

        Outlet copyTo(String table, UnaryOperator<String> condition, boolean additive) {
            return to(
                    table,
                    passed -> "SELECT %s FROM %s AND %s"
                            .formatted(plan.stage().cells(), rows(passed), condition.apply(passed)),
                    additive);
        }

        Outlet to(String table, UnaryOperator<String> query, boolean additive) {
            return new Outlet(check.rule().id(), TableName.parse(table), query, additive);
        }
    }

    static Routing multicast(Context context) {
        return new Routing(
                context, Optional.empty(), rows -> List.of(rows.copyTo(context.text("table"), passed -> "true", true)));
    }

    /** A row goes to the first split that wants it. One with no condition takes the rest, wherever its ID comes. */
    static Routing split(Context context) {
        return new Routing(context, context.ownSql(), rows -> {
            Check own = rows.check();
            String earlier = rows.plan().checks().stream()
                    .filter(other -> other.type().name().equals(own.type().name()))
                    .sorted(Comparator.comparing(
                            other -> rows.plan().shaping().selectionOf(other).equals("true")))
                    .takeWhile(other -> other.number() != own.number())
                    .map(other -> " OR " + rows.plan().shaping().selectionOf(other))
                    .collect(joining("", "NOT (false", ")"));
            return List.of(rows.copyTo(context.text("table"), passed -> earlier, true));
        });
    }

    /** Chosen by a hash of the source values, so that the same rows and seed give the same sample in any order. */
    static Routing sample(Context context) {
        return new Routing(context, Optional.empty(), rows -> {
            Stage stage = rows.plan().stage();
            String hash = "hashint8extended(%s, %s)"
                    .formatted(
                            Digest.ofText(stage.alias(), stage.origin().table().columnNames(), stage::originalOf),
                            context.text("seed"));
            boolean share = context.has("percent");
            String identity = stage.rowId().of(stage.alias());
            UnaryOperator<String> chosen = passed -> share
                    ? "((%s & 1073741823) < %s * 10737418.24)".formatted(hash, context.text("percent"))
                    : "((%1$s) IN (SELECT %1$s FROM %2$s ORDER BY %3$s LIMIT %4$s))"
                            .formatted(identity, rows.rows(passed), hash, context.text("rows"));
            List<Outlet> outlets = new ArrayList<>(List.of(rows.copyTo(context.text("table"), chosen, share)));
            if (context.has("rest_table")) {
                outlets.add(rows.copyTo(context.text("rest_table"), passed -> "NOT " + chosen.apply(passed), share));
            }
            return outlets;
        });
    }

    @Override
    public String sql() {
        return condition.map(SqlText::sql).orElse("true");
    }

    @Override
    public List<SqlText> expressions() {
        return condition.stream().toList();
    }

    @Override
    public Optional<Layer> layer() {
        return condition
                .map(SqlText::bracketed)
                .or(() -> Optional.of("true")
                        .filter(any -> context.rule().parameters().hasNonNull("where")))
                .map(selects -> new Layer("", Map.of(), null, selects + " AND true", Map.of()));
    }

    @Override
    public boolean readsRows() {
        return false;
    }

    @Override
    public List<Outlet> outlets(Check check, Plan plan) {
        return tables.apply(new Selection(check, plan));
    }
}
