package sluice.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Picks out the pieces of a rule that may be the ones to raise. A wrong guess costs time, and changes no verdict. */
public final class Parts {
    private Parts() {}

    /** A cast of a value of the current row, such as quantity::int or CAST(trim(quantity) AS int). */
    public record Cast(String value, String type) {}

    public static List<Cast> casts(SqlText text, String alias, Collection<String> columns) {
        List<Cast> casts = new ArrayList<>();
        for (int i = 1; i < text.size(); i++) {
            Token type = text.at(i + 1);
            if (text.at(i).isAny("::", "as") && type.isName()) {
                SqlText value = text.slice(startOfOperand(text, i - 1), i);
                boolean isCast =
                        text.at(i).is("::") || text.at(i - value.size() - 2).is("cast");
                if (isCast && isOfRow(value, alias, columns)) {
                    casts.add(new Cast(value.bracketed(), type.is("double") ? "float8" : type.text()));
                }
            }
        }
        return casts;
    }

    /** Every bracketed query, at any depth. */
    public static List<SqlText> subqueries(SqlText text) {
        return IntStream.range(0, text.size())
                .filter(close -> text.at(close).is(")"))
                .filter(close -> text.at(opening(text, close) + 1).isAny("select", "with"))
                .mapToObj(close -> text.slice(opening(text, close) + 1, close))
                .toList();
    }

    private static boolean isOfRow(SqlText value, String alias, Collection<String> columns) {
        Mentions mentions = Mentions.in(value);
        return !mentions.subquery()
                && !Collections.disjoint(mentions.names(), columns)
                && IntStream.range(0, value.size())
                        .filter(i -> value.at(i + 1).is(".") && !value.at(i + 3).is("("))
                        .allMatch(i -> value.at(i).names(alias));
    }

    /** Steps back over a column, a function call or a bracket. */
    private static int startOfOperand(SqlText text, int last) {
        int start = last;
        if (text.at(last).is(")")) {
            start = opening(text, last);
            Token before = text.at(start - 1);
            start -= before.isName()
                            && !text.at(start).spaced()
                            && !before.isAny("and", "or", "not", "when", "then", "else")
                    ? 1
                    : 0;
        }
        return text.at(start - 1).is(".") && start >= 2 ? start - 2 : start;
    }

    private static int opening(SqlText text, int close) {
        int depth = 0;
        int i = close + 1;
        do {
            i--;
            depth += text.at(i).is(")") ? 1 : text.at(i).is("(") ? -1 : 0;
        } while (depth > 0);
        return i;
    }
}
