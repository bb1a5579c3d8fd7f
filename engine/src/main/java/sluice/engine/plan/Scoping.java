package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Session;
import sluice.engine.plan.Check.Phase;
import sluice.sql.Mentions;
import sluice.sql.Mistake;
import sluice.sql.SqlText;
import sluice.sql.Token;

/** Works out from a rule's SQL which rows it must see, and so when it can run. */
record Scoping(Session session, Stage stage, @Nullable SqlText where) {

    /** Functions that take any record, as opposed to a DBA's, which take the table's own row type. */
    private static final String[] RECORD_FUNCTIONS = {
        "to_json", "to_jsonb", "row_to_json", "hstore", "concat", "row", "not", "and", "or"
    };

    Scope ofCondition(SqlText condition) {
        if (mentionsFlags(condition) && !plansWithoutFlags(condition)) {
            return Scope.of(stage, true);
        }
        return seeingOneTable(Scope.of(stage, false), condition);
    }

    Scope ofQuery(@Nullable SqlText text) {
        return seeingOneTable(Scope.of(stage, mentionsFlags(text)), text);
    }

    Phase phase(Scope scope, @Nullable SqlText text) {
        if (!scope.flags()) {
            return Phase.ROWS;
        }
        return Collections.disjoint(names(text), List.of(Flags.RULE_ID, Flags.WARNING_ID))
                ? Phase.AFTER_DE_DUPE
                : Phase.AFTER_RULES;
    }

    /** A ctid repeats from one partition to the next, so alone it would pick out the wrong rows. */
    void requireWholeIdentity(SqlText text) {
        Set<String> names = names(text);
        if (stage.relation().family().size() > 1 && names.contains("ctid") && !names.contains("tableoid")) {
            throw new Mistake(stage.name() + " is partitioned, and a ctid repeats across partitions. Compare"
                    + " (tableoid, ctid), or give a De_Dupe_Check keys.");
        }
    }

    /** Where the rows come from a copy, a subquery that names the stage must read the copy too. Of shaped rows it reads the source, unless it compares addresses. */
    private Scope seeingOneTable(Scope scope, @Nullable SqlText text) {
        boolean byAddress = stage.shape() != null && names(text).contains("ctid");
        return (stage.origin().isCopy() || byAddress)
                        && texts(text).anyMatch(part -> Mentions.in(part).subquery())
                ? scope.withIdentity()
                : scope;
    }

    private boolean mentionsFlags(@Nullable SqlText text) {
        return !Collections.disjoint(names(text), Flags.ALL);
    }

    /** Another job's stage has columns of the same names, and only the server can say whose a name is. */
    private boolean plansWithoutFlags(SqlText condition) {
        Scope bare = Scope.of(stage, false).withIdentity();
        String all = texts(condition)
                .map(text -> text.unqualifying(stage.name()).bracketed())
                .collect(joining(" AND "));
        return session.attempt(() ->
                        session.execute(bare.prefix() + "SELECT FROM " + bare.from() + " WHERE " + all + " LIMIT 0"))
                .isEmpty();
    }

    /** The row as a whole would include the last run's flags or shaping's own columns, and give another verdict on the second run. */
    SqlText withoutFlagsInWholeRows(SqlText text) {
        if (mayRebindAlias(text) || stage.table().find(stage.alias()).isPresent()) {
            return text;
        }
        List<Token> tokens = new ArrayList<>();
        int i = 0;
        while (i < text.size()) {
            boolean star = text.at(i + 1).is(".") && text.at(i + 2).is("*");
            boolean whole = text.at(i).names(stage.alias())
                    && !text.at(i - 1).is(".")
                    && (star || !text.at(i + 1).isAny(".", "("));
            boolean typed = text.at(i - 1).is("(")
                    && text.at(i - 2).isName()
                    && !text.at(i - 2).isAny(RECORD_FUNCTIONS);
            if (whole && !typed) {
                String row = star && text.at(i - 2).is("row")
                        ? stage.cells()
                        : "(SELECT dq_whole FROM (SELECT " + stage.cells() + ") AS dq_whole)";
                tokens.addAll(SqlText.parse("template", " " + row).tokens());
                i += star ? 3 : 1;
            } else {
                tokens.add(text.at(i++));
            }
        }
        return new SqlText(tokens);
    }

    /** In a subquery the stage's name may mean the table, unless it is plainly a function's argument or cast. */
    private boolean mayRebindAlias(SqlText text) {
        return Mentions.in(text).subquery()
                && IntStream.range(0, text.size())
                        .filter(i -> text.at(i).names(stage.alias())
                                && !text.at(i + 1).is("."))
                        .anyMatch(i -> !text.at(i + 1).is("::")
                                && !(text.at(i - 1).is("(") && text.at(i + 1).is(")")));
    }

    private Set<String> names(@Nullable SqlText text) {
        return texts(text).flatMap(part -> Mentions.in(part).names().stream()).collect(Collectors.toSet());
    }

    private Stream<SqlText> texts(@Nullable SqlText text) {
        return Stream.of(where, text).filter(Objects::nonNull);
    }
}
