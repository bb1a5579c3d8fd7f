package sluice.engine.shape;

import java.util.List;
import java.util.Optional;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.RunValues;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;

/** The shaping rules that only give columns the values of expressions. */
record Expressions(String sql, List<SqlText> expressions, Layer result) implements Procedure {
    static Expressions derived(Context context) {
        SqlText expression = context.ownSql()
                .orElseThrow(() -> new Mistake("A Derived_Column rule needs its expression in dq_rule."));
        return new Expressions(
                expression.sql(), List.of(expression), Layer.of(context.output("column"), expression.bracketed()));
    }

    static Expressions copied(Context context) {
        return of(context.output("into"), context.cell("column").sql());
    }

    static Expressions audit(Context context) {
        RunValues values = context.values();
        return of(
                context.output("column"),
                switch (context.text("value")) {
                    case "run_id" -> values.runId() + "::bigint";
                    case "run_date" -> Quote.literal(values.runDate().toString()) + "::date";
                    case "started_at" -> "transaction_timestamp()";
                    case "started_by" -> "session_user::text COLLATE \"default\"";
                    case "database" -> "current_database()::text COLLATE \"default\"";
                    case "job" -> Quote.literal(values.job().name()) + "::text";
                    case "job_version" -> values.job().version() + "::integer";
                    default -> Quote.literal(context.stage().name().toString()) + "::text";
                });
    }

    private static Expressions of(String column, String sql) {
        return new Expressions(sql, List.of(), Layer.of(column, sql));
    }

    @Override
    public Optional<Layer> layer() {
        return Optional.of(result);
    }

    @Override
    public boolean readsRows() {
        return false;
    }
}
