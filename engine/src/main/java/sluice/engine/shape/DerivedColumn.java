package sluice.engine.shape;

import java.util.List;
import java.util.Optional;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.sql.Mistake;
import sluice.sql.SqlText;

/** A column whose value is the expression in dq_rule. */
record DerivedColumn(String column, SqlText expression) implements Procedure {
    static DerivedColumn of(Context context) {
        String text = context.rule().text();
        if (text == null || text.isBlank()) {
            throw new Mistake("A Derived_Column rule needs its expression in dq_rule.");
        }
        return new DerivedColumn(
                context.stage()
                        .outputName(
                                context.arguments().get("column").orElseThrow().asText()),
                context.placeholders()
                        .fill(SqlText.condition("dq_rule", text))
                        .unqualifyingColumns(context.stage().name()));
    }

    @Override
    public String sql() {
        return expression.sql();
    }

    @Override
    public List<SqlText> expressions() {
        return List.of(expression);
    }

    @Override
    public Optional<Layer> layer() {
        return Optional.of(Layer.of(column, expression.bracketed()));
    }

    @Override
    public boolean readsRows() {
        return false;
    }
}
