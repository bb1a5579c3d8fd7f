package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import sluice.engine.db.FunctionTraits;
import sluice.sql.Mentions;
import sluice.sql.SqlText;

/**
 * One of the conditions that AND joins in a rule, with what is known about it.
 *
 * @param sql what is run, which may be a faster equivalent of the text
 */
record Term(SqlText text, Mentions mentions, FunctionTraits functions, String sql) {

    static Term of(SqlText text, Map<String, FunctionTraits> catalogue) {
        Mentions mentions = Mentions.in(text);
        FunctionTraits functions = mentions.functions().stream()
                .map(name -> catalogue.getOrDefault(name, FunctionTraits.NONE))
                .reduce(FunctionTraits.NONE, FunctionTraits::and);
        return new Term(text, mentions, functions, text.bracketed());
    }

    /** Evaluates the terms from left to right, and stops at the first that is not true. */
    static String inOrder(List<Term> terms) {
        return terms.size() == 1
                ? terms.get(0).sql()
                : terms.stream().map(term -> term.sql() + " IS TRUE").collect(joining(" AND "));
    }

    Term runAs(String equivalent) {
        return new Term(text, mentions, functions, equivalent);
    }

    int patterns() {
        return mentions.patternUses() + functions.patterns();
    }
}
