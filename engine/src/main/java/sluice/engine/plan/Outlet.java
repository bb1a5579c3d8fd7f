package sluice.engine.plan;

import java.util.function.UnaryOperator;
import sluice.sql.TableName;

/**
 * A further table that a rule fills from the rows that passed.
 *
 * @param table as the rule names it
 * @param query its content, given a condition that is true for the stage's rows that passed
 * @param additive whether a replay's rows can simply be added to it
 */
public record Outlet(String ruleId, TableName table, UnaryOperator<String> query, boolean additive) {}
