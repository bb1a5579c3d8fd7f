package sluice.sql;

import java.util.Arrays;

/**
 * A word, literal or symbol of SQL.
 *
 * @param text as it goes to the server
 * @param spaced whether white space or a comment came before it
 */
public record Token(Kind kind, String text, boolean spaced, Place place) {

    /** Dollar-quoted strings become plain ones, and numbers are symbols. */
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        ESCAPE_STRING,
        PLACEHOLDER,
        SYMBOL
    }

    /** Whether this is the given symbol, or the given keyword in any letter case. */
    public boolean is(String keywordOrSymbol) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(keywordOrSymbol);
    }

    public boolean isAny(String... keywordsOrSymbols) {
        return Arrays.stream(keywordsOrSymbols).anyMatch(this::is);
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    public boolean isString() {
        return kind == Kind.STRING || kind == Kind.ESCAPE_STRING;
    }

    public boolean names(String name) {
        return isName() && name().equals(name);
    }

    /** The name as the catalogue would hold it. PostgreSQL folds only ASCII letters. */
    public String name() {
        if (kind == Kind.QUOTED_NAME) {
            return text.substring(1, text.length() - 1).replace("\"\"", "\"");
        }
        StringBuilder folded = new StringBuilder(text.length());
        text.chars().forEach(c -> folded.append((char) (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c)));
        return folded.toString();
    }

    Token withText(String other) {
        return new Token(kind, other, spaced, place);
    }
}
