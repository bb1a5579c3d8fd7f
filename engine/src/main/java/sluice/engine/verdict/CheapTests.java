package sluice.engine.verdict;

import java.util.Optional;
import sluice.engine.plan.Stage;
import sluice.sql.SqlText;

/** Puts a test that needs no look at a text's characters ahead of two common terms that decode all of them. */
final class CheapTests {
    private CheapTests() {}

    static RowTest apply(RowTest test) {
        return test.withTerms(term -> needed(term.text(), test.check().scope().stage())
                .map(cheap -> term.runAs("(" + cheap + " AND " + term.sql() + ")"))
                .orElse(term));
    }

    /** A condition that is true whenever the term is. */
    private static Optional<String> needed(SqlText term, Stage stage) {
        if (term.size() != 6
                || !term.at(1).is("(")
                || !term.at(2).isName()
                || !term.at(3).is(")")) {
            return Optional.empty();
        }
        return stage.table()
                .find(term.at(2).name())
                .filter(column -> column.isText() && column.exact())
                .flatMap(column -> {
                    if (term.startsWith("length", "char_length")
                            && term.at(4).isAny(">", ">=")
                            && term.at(5).text().matches("[0-9]+")) {
                        return Optional.of("octet_length(" + column.sql() + ") "
                                + term.slice(4, 6).sql());
                    }
                    boolean blank = term.startsWith("trim", "btrim", "ltrim", "rtrim")
                            && term.at(4).is("=")
                            && term.at(5).text().equals("''");
                    return blank ? Optional.of(column.sql() + " < '!' COLLATE \"C\"") : Optional.empty();
                });
    }
}
