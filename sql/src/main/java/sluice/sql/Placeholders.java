package sluice.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sluice.sql.Token.Kind;
import sluice.sql.Value.Setting;

/** Puts values in place of {{name}}, so that a value stays a value whatever it holds and wherever it stands. */
public final class Placeholders {
    private static final Pattern NAME = Pattern.compile(Lexer.PLACEHOLDER);
    /** Steps over escapes, or a backslash before a placeholder would swallow the first quote of its value. */
    private static final Pattern NAME_OR_ESCAPE = Pattern.compile("\\\\.|" + Lexer.PLACEHOLDER, Pattern.DOTALL);

    private final Function<String, Optional<Value>> values;

    public Placeholders(Function<String, Optional<Value>> values) {
        this.values = values;
    }

    /** The name, if the text is one placeholder and nothing else. */
    public static Optional<String> sole(String text) {
        Matcher matcher = NAME.matcher(text);
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    public static List<String> namesIn(String text) {
        return NAME.matcher(text).results().map(match -> match.group(1)).toList();
    }

    public SqlText fill(SqlText text) {
        List<Token> filled = new ArrayList<>();
        for (int i = 0; i < text.size(); i++) {
            Token token = text.at(i);
            if (token.kind() == Kind.PLACEHOLDER) {
                Value value = value(sole(token.text()).orElseThrow(), token.place());
                List<Token> written = Lexer.read("value", value.sql(setting(text, i)));
                for (int w = 0; w < written.size(); w++) {
                    Token part = written.get(w);
                    filled.add(new Token(part.kind(), part.text(), w == 0 || part.spaced(), token.place()));
                }
            } else if (token.isString()) {
                filled.add(spacedAfterValue(text, i, token.withText(fillString(token))));
            } else {
                filled.add(spacedAfterValue(text, i, token));
            }
        }
        return new SqlText(filled);
    }

    /** Keeps a value from running together with what follows it. */
    private static Token spacedAfterValue(SqlText text, int index, Token token) {
        boolean space = text.at(index - 1).kind() == Kind.PLACEHOLDER && !token.isAny(")", ",", "::");
        return space ? new Token(token.kind(), token.text(), true, token.place()) : token;
    }

    private String fillString(Token string) {
        boolean escapes = string.kind() == Kind.ESCAPE_STRING;
        return (escapes ? NAME_OR_ESCAPE : NAME).matcher(string.text()).replaceAll(match -> {
            if (match.group(1) == null) {
                return Matcher.quoteReplacement(match.group());
            }
            String text = value(match.group(1), string.place()).text().replace("'", "''");
            return Matcher.quoteReplacement(escapes ? text.replace("\\", "\\\\") : text);
        });
    }

    public Value value(String name, @Nullable Place place) {
        return values.apply(name)
                .orElseThrow(() -> new Mistake(
                        "{{" + name + "}} has no value. Give it one in rule_params, job_params or --param.", place));
    }

    private static Setting setting(SqlText text, int index) {
        List<Token> neighbours = List.of(text.at(index - 1), text.at(index + 1));
        if (text.at(index - 1).is("(") && text.at(index - 2).is("in")) {
            return Setting.IN_LIST;
        }
        if (neighbours.stream().anyMatch(token -> token.isAny("+", "-", "*", "/", "%", "^"))) {
            return Setting.ARITHMETIC;
        }
        return neighbours.stream().anyMatch(token -> token.isAny("=", "<>", "!=", "<", "<=", ">", ">="))
                ? Setting.COMPARISON
                : Setting.OTHER;
    }
}
