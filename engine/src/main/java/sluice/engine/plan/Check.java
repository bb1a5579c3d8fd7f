package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.DatabaseError;
import sluice.metadata.Rule;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Mentions;
import sluice.sql.Mistake;
import sluice.sql.SqlText;
import sluice.sql.template.Arguments;
import sluice.sql.template.RuleType;

/**
 * A rule, compiled against a stage.
 *
 * @param number its place among the job's checks, which are in the byte order of their IDs but for a load's
 * @param where the rows it applies to, if not all
 */
public record Check(
        int number,
        Rule rule,
        RuleType type,
        Arguments arguments,
        String message,
        Phase phase,
        Scope scope,
        @Nullable SqlText where,
        Logic logic) {

    /** When a check runs. Each phase sees the flags of those before it. */
    public enum Phase {
        SHAPE,
        ROWS,
        /** Whether rows fit the warehouse, so that a de-dupe prefers one that does. */
        FIT,
        DE_DUPE,
        /** It reads is_duplicate. */
        AFTER_DE_DUPE,
        /** It reads dq_rule_id or dq_warning_id. */
        AFTER_RULES,
        /** As FIT, for a load that must run SQL first. */
        LOAD,
        BATCH
    }

    /** For a condition: what must each be true of a bad row, evaluated in order until one is not. */
    public List<SqlText> terms() {
        Stream<SqlText> own = logic instanceof Logic.Condition condition ? Stream.of(condition.text()) : Stream.empty();
        return Stream.concat(Stream.ofNullable(phase == Phase.DE_DUPE ? null : where), own)
                .flatMap(text -> text.conjuncts().stream())
                .toList();
    }

    /** For a rule that compares rows with each other: the scope, narrowed by where. */
    public Scope rows() {
        return scope.filtered(where == null ? null : where.bracketed());
    }

    public Check within(Scope rows) {
        return new Check(number, rule, type, arguments, message, phase, rows, where, logic);
    }

    /** The same rule asking another question, of every row. */
    public Check as(Logic other) {
        return new Check(number, rule, type, arguments, message, phase, scope, null, other);
    }

    public Optional<Procedure> procedure() {
        return logic instanceof Logic.Computed computed ? Optional.of(computed.procedure()) : Optional.empty();
    }

    /** The source columns behind {@link #columns()}, as the reject table and corrections name them. */
    public List<String> sourceColumns() {
        return scope.stage().sourcesOf(columns().stream().map(Column::name).toList());
    }

    public boolean isOfLoad() {
        return phase == Phase.FIT || phase == Phase.LOAD;
    }

    public boolean marksWarnings() {
        return !rule.rejects() && phase != Phase.BATCH;
    }

    public Mentions mentions() {
        return Mentions.in(SqlText.parse("rule", sql()));
    }

    /** The stage columns that the rule judges, without those that only its where reads. */
    public List<Column> columns() {
        String judged = logic instanceof Logic.Keys keys
                ? keys.keys().stream().map(Cell::sql).collect(joining(", "))
                : logic.sql();
        Set<String> names = Mentions.in(SqlText.parse("rule", judged)).names();
        return scope.stage().columns().stream()
                .filter(column -> names.contains(column.name()))
                .toList();
    }

    public boolean readsStageInSubquery() {
        SqlText text = SqlText.parse("rule", sql());
        return mentions().subquery()
                && IntStream.range(0, text.size())
                        .anyMatch(i -> text.at(i).names(scope.stage().alias())
                                && !text.at(i + 1).is(".")
                                && !text.at(i - 1).is("."));
    }

    public String sql() {
        return (where == null ? "" : "WHERE " + where.bracketed() + "\n") + logic.sql();
    }

    public @Nullable String dimension() {
        return rule.dimension() == null ? type.dimension() : rule.dimension();
    }

    public Mistake cannotRun(DatabaseError error) {
        return new Mistake("Rule " + rule.id() + " cannot run: " + error.textWithoutValues());
    }
}
