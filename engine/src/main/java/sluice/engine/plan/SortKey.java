package sluice.engine.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Mentions;
import sluice.sql.Mistake;
import sluice.sql.SqlText;
import sluice.sql.Table;
import sluice.sql.Token;

/** One item of a de-dupe rule's order_by. */
public record SortKey(SqlText expression, String direction) {

    /** NULLs sort last unless the item says otherwise, in either direction. */
    public static SortKey read(SqlText item) {
        int end = item.size();
        String nulls = "NULLS LAST";
        if (item.at(end - 2).is("nulls") && item.at(end - 1).isAny("first", "last")) {
            nulls = item.slice(end - 2, end).sql();
            end -= 2;
        }
        String direction = item.at(end - 1).is("desc") ? "DESC " : "";
        SqlText expression = item.slice(0, item.at(end - 1).isAny("asc", "desc") ? end - 1 : end);
        if (Mentions.in(expression).names().isEmpty()) {
            throw new Mistake(
                    "order_by takes a column or an expression, not a position.",
                    item.at(0).place());
        }
        return new SortKey(expression, direction + nulls);
    }

    /** Every item of an order_by. */
    public static List<SortKey> all(SqlText orderBy, Table stage, Function<Column, Cell> cells) {
        return orderBy.splitAtCommas().stream()
                .map(item -> read(item).withBlanksMissing(stage, cells))
                .toList();
    }

    /** Where the key is a plain column, its blank text sorts with the NULLs. */
    SortKey withBlanksMissing(Table stage, Function<Column, Cell> cells) {
        return bareColumn(expression, stage)
                .map(column -> new SortKey(
                        SqlText.parse("order_by", cells.apply(column).value()), direction))
                .orElse(this);
    }

    public static Optional<Column> bareColumn(SqlText expression, Table stage) {
        Token last = expression.at(expression.size() - 1);
        boolean bare = expression.size() == 1
                || (expression.size() == 3 && expression.at(1).is("."));
        return bare && last.isName() ? stage.find(last.name()) : Optional.empty();
    }

    public String sql() {
        return expression.bracketed() + " " + direction;
    }
}
