package sluice.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A de-dupe rule in the Pentaho form, UPDATE stage SET is_duplicate = 1 [FROM ...] WHERE .... It is read as a condition
 * on the stage's rows and never run, so it cannot change anything.
 *
 * @param alias what the condition calls the row
 * @param with the queries of a leading WITH
 */
public record DeDupeUpdate(
        TableName target, String alias, @Nullable SqlText with, SqlText condition) {
    private static final String FORM = "A De_Dupe_Check's dq_rule is one UPDATE <stage> SET is_duplicate = 1 WHERE ...";

    public static DeDupeUpdate read(SqlText text) {
        int update = first(text, "update");
        int set = first(text, "set");
        int where = first(text, "where");
        if (update > 0 && !text.startsWith("with")) {
            throw new Mistake(FORM + ".", text.at(0).place());
        }
        int from = text.outermost("from").stream()
                .filter(i -> i < where)
                .findFirst()
                .orElse(where);
        requireOnlyTheFlag(text.slice(set + 1, from));
        if (!text.outermost("returning").isEmpty()) {
            throw new Mistake(
                    FORM + ", with no RETURNING.",
                    text.at(first(text, "returning")).place());
        }

        int name = text.at(update + 1).is("only") ? update + 2 : update + 1;
        int afterName = name + (text.at(name + 1).is(".") ? 3 : 1);
        TableName target = TableName.parse(text.slice(name, afterName).sql());
        int alias = text.at(afterName).is("as") ? afterName + 1 : afterName;
        if (afterName != set && (alias != set - 1 || !text.at(alias).isName())) {
            throw new Mistake(FORM + ".", text.at(afterName).place());
        }
        return new DeDupeUpdate(
                target,
                afterName == set ? target.table() : text.at(alias).name(),
                update > 0 ? text.slice(1, update) : null,
                from == where ? text.slice(where + 1, text.size()) : exists(text.slice(from, text.size())));
    }

    private static int first(SqlText text, String keyword) {
        return text.outermost(keyword).stream()
                .findFirst()
                .orElseThrow(() -> new Mistake(
                        FORM + ", but this has no " + keyword.toUpperCase(Locale.ROOT) + ".",
                        text.at(0).place()));
    }

    private static void requireOnlyTheFlag(SqlText assignments) {
        boolean flag = assignments.size() == 3
                && assignments.at(0).names("is_duplicate")
                && assignments.at(1).is("=")
                && Set.of("1", "'1'", "true").contains(assignments.at(2).name());
        if (!flag) {
            throw new Mistake(
                    FORM + ", and may set nothing else.", assignments.at(0).place());
        }
    }

    private static SqlText exists(SqlText fromAndWhere) {
        Place place = fromAndWhere.at(0).place();
        List<Token> tokens = new ArrayList<>(List.of(
                new Token(Token.Kind.WORD, "EXISTS", true, place),
                new Token(Token.Kind.SYMBOL, "(", true, place),
                new Token(Token.Kind.WORD, "SELECT", false, place),
                new Token(Token.Kind.WORD, "FROM", true, place)));
        tokens.addAll(fromAndWhere.tokens().subList(1, fromAndWhere.size()));
        tokens.add(new Token(Token.Kind.SYMBOL, ")", false, place));
        return new SqlText(tokens);
    }
}
