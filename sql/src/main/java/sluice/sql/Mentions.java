package sluice.sql;

import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a piece of SQL appears to use, judged by its tokens. It errs towards too much, so it serves to choose how to
 * run the SQL, never to decide what it means.
 *
 * @param names every identifier
 * @param functions every name that is followed by a bracket
 * @param patterns the regular expressions that are written out, as SQL literals
 * @param patternUses how many regular expressions it may compile
 */
public record Mentions(
        Set<String> names,
        Set<String> functions,
        Set<String> patterns,
        int patternUses,
        boolean subquery,
        boolean cast) {

    public static Mentions in(SqlText text) {
        Set<String> names = new HashSet<>();
        Set<String> functions = new HashSet<>();
        Set<String> patterns = new HashSet<>();
        int patternUses = 0;
        for (int i = 0; i < text.size(); i++) {
            Token token = text.at(i);
            boolean call = token.isName() && text.at(i + 1).is("(");
            if (token.isName()) {
                names.add(token.name());
            }
            if (call) {
                functions.add(token.name());
            }
            boolean operator = token.isAny("~", "~*", "!~", "!~*");
            boolean regexpCall = call && token.name().startsWith("regexp_");
            if (operator || regexpCall) {
                literalAt(text, operator ? i + 1 : secondArgument(text, i + 1)).ifPresent(patterns::add);
            }
            if (operator || regexpCall || token.isAny("similar", "substring")) {
                patternUses++;
            }
        }
        return new Mentions(
                names,
                functions,
                patterns,
                patternUses,
                text.tokens().stream().anyMatch(token -> token.isAny("select", "table")),
                text.tokens().stream().anyMatch(token -> token.isAny("::", "cast")));
    }

    /** Whether the text reads the alias's whole row, or anything of it but the given columns. */
    public static boolean readsBeyond(SqlText text, String alias, Collection<String> columns) {
        return IntStream.range(0, text.size())
                .filter(i -> text.at(i).names(alias))
                .anyMatch(i -> !text.at(i + 1).is(".")
                        || !columns.contains(text.at(i + 2).name()));
    }

    private static Optional<String> literalAt(SqlText text, int index) {
        boolean whole = text.at(index).isString() && !text.at(index + 1).isAny("||", "::");
        return whole ? Optional.of(text.at(index).text()) : Optional.empty();
    }

    private static int secondArgument(SqlText text, int open) {
        int depth = 0;
        int i = open;
        do {
            Token token = text.at(i++);
            depth += token.isAny("(", "[") ? 1 : token.isAny(")", "]") ? -1 : 0;
            if (depth == 1 && token.is(",")) {
                return i;
            }
        } while (depth > 0 && i < text.size());
        return -1;
    }
}
