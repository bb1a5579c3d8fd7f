package sluice.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/**
 * SQL that a user wrote, known to be one statement or expression with its quotes and brackets closed and no comments.
 * It can therefore be put in brackets inside a larger statement and mean nothing more than it does alone.
 */
public record SqlText(List<Token> tokens) {
    /** Far above a rule with a pasted list of some thousands of values. */
    private static final int MAX_LENGTH = 2_000_000;

    /** @param field what holds the text, for messages */
    public static SqlText parse(String field, String source) {
        if (source.length() > MAX_LENGTH) {
            throw new Mistake(field + " is longer than " + MAX_LENGTH + " characters. Put long lists in a table.");
        }
        List<Token> tokens = Lexer.read(field, source);
        while (!tokens.isEmpty() && tokens.get(tokens.size() - 1).is(";")) {
            tokens.remove(tokens.size() - 1);
        }
        if (tokens.isEmpty()) {
            throw new Mistake(field + " holds no SQL.");
        }
        requireSelfContained(tokens);
        return new SqlText(List.copyOf(tokens));
    }

    /** The statements of a script, which semicolons divide. */
    public static List<SqlText> statements(String field, String source) {
        List<SqlText> statements = new ArrayList<>();
        List<Token> tokens = Lexer.read(field, source);
        int from = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            if (i == tokens.size() || tokens.get(i).is(";")) {
                requireSelfContained(tokens.subList(from, i));
                statements.add(new SqlText(tokens.subList(from, i)));
                from = i + 1;
            }
        }
        return statements.stream().filter(statement -> statement.size() > 0).toList();
    }

    /** A condition, with or without a leading WHERE. */
    public static SqlText condition(String field, String source) {
        SqlText text = parse(field, source);
        return text.size() > 1 && text.startsWith("where") ? text.slice(1, text.size()) : text;
    }

    private static void requireSelfContained(List<Token> tokens) {
        Deque<Token> open = new ArrayDeque<>();
        for (Token token : tokens) {
            if (token.is(";")) {
                throw new Mistake("A rule is one statement. Remove this semicolon and what follows.", token.place());
            } else if (token.is("$")) {
                throw new Mistake("A rule has no $ parameters. Write {{name}} instead.", token.place());
            } else if (token.isAny("(", "[")) {
                open.push(token);
            } else if (token.isAny(")", "]") && (open.isEmpty() || open.pop().is("(") != token.is(")"))) {
                throw new Mistake("This bracket closes one that was not opened.", token.place());
            }
        }
        if (!open.isEmpty()) {
            throw new Mistake("This bracket is never closed.", open.pop().place());
        }
    }

    public String sql() {
        StringBuilder sql = new StringBuilder();
        tokens.forEach(token -> append(sql, token));
        return sql.toString();
    }

    public String bracketed() {
        return "(" + sql() + ")";
    }

    /** Where the user wrote what stands at this index of {@link #sql()}. */
    public Place placeOf(int index) {
        StringBuilder sql = new StringBuilder();
        for (Token token : tokens) {
            if (append(sql, token).length() > index) {
                return token.place();
            }
        }
        return at(size() - 1).place();
    }

    private static StringBuilder append(StringBuilder sql, Token token) {
        return sql.append(token.spaced() && !sql.isEmpty() ? " " : "").append(token.text());
    }

    public boolean startsWith(String... keywords) {
        return at(0).isAny(keywords);
    }

    /** The conditions that AND joins at the top level, in order; else the whole text. */
    public List<SqlText> conjuncts() {
        if (startsWith("select", "with", "values") || !outermost("or").isEmpty()) {
            return List.of(this);
        }
        List<Integer> joins = new ArrayList<>();
        int openBetweens = 0;
        for (int i : outermost("and", "between")) {
            if (at(i).is("between")) {
                openBetweens++;
            } else if (openBetweens > 0) {
                openBetweens--;
            } else {
                joins.add(i);
            }
        }
        return splitAt(joins);
    }

    public List<SqlText> splitAtCommas() {
        return splitAt(outermost(","));
    }

    private List<SqlText> splitAt(List<Integer> separators) {
        List<SqlText> parts = new ArrayList<>();
        int from = 0;
        for (int separator : separators) {
            parts.add(slice(from, separator));
            from = separator + 1;
        }
        parts.add(slice(from, size()));
        return parts;
    }

    /** The indexes of these keywords or symbols that stand outside all brackets and CASE expressions. */
    public List<Integer> outermost(String... keywords) {
        List<Integer> found = new ArrayList<>();
        int brackets = 0;
        int cases = 0;
        for (int i = 0; i < size(); i++) {
            Token token = at(i);
            boolean afterDot = token.isName() && at(i - 1).is(".");
            if (token.isAny("(", "[", ")", "]")) {
                brackets += token.isAny("(", "[") ? 1 : -1;
            } else if (brackets == 0 && !afterDot && token.isAny("case", "end")) {
                cases += token.is("case") ? 1 : -1;
            } else if (brackets == 0 && cases == 0 && !afterDot && token.isAny(keywords)) {
                found.add(i);
            }
        }
        return found;
    }

    /** The tokens from one index up to another. Both must lie outside all brackets. */
    public SqlText slice(int from, int to) {
        if (from >= to) {
            throw new Mistake(
                    "Something is missing here.", at(Math.min(from, size() - 1)).place());
        }
        return new SqlText(tokens.subList(from, to));
    }

    /** Drops the schema wherever the table is named, so that a WITH query of that name stands in for it. */
    public SqlText unqualifying(TableName table) {
        return unqualifying(table, next -> true);
    }

    /** Turns schema.table.column into table.column, which also works where the table goes by an alias. */
    public SqlText unqualifyingColumns(TableName table) {
        return unqualifying(table, next -> next.is("."));
    }

    private SqlText unqualifying(TableName table, Predicate<Token> following) {
        List<Token> kept = new ArrayList<>();
        int i = 0;
        while (i < size()) {
            Token token = at(i);
            boolean qualified = table.schema() != null
                    && token.names(table.schema())
                    && at(i + 1).is(".")
                    && at(i + 2).names(table.table())
                    && following.test(at(i + 3));
            kept.add(qualified ? new Token(at(i + 2).kind(), at(i + 2).text(), true, token.place()) : token);
            i += qualified ? 3 : 1;
        }
        return new SqlText(kept);
    }

    public int size() {
        return tokens.size();
    }

    /** Past either end there is a token that is nothing, which spares callers their bounds checks. */
    public Token at(int index) {
        return index >= 0 && index < size()
                ? tokens.get(index)
                : new Token(
                        Token.Kind.SYMBOL,
                        "",
                        false,
                        tokens.get(index < 0 ? 0 : size() - 1).place());
    }
}
