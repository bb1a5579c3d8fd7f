package sluice.sql.template;

import java.util.function.Function;
import sluice.sql.Placeholders;
import sluice.sql.Table;
import sluice.sql.TableName;

/**
 * What a rule's parameters refer to.
 *
 * @param stage its name is what rules call the current row
 * @param tables finds the table that a parameter names
 * @param placeholders fills {{name}} in SQL that the rule gives
 */
public record RuleContext(Table stage, Function<TableName, Table> tables, Placeholders placeholders) {}
