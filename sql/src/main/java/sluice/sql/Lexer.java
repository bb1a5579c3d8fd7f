package sluice.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sluice.sql.Token.Kind;

/** Splits text where PostgreSQL would, so that a quote or bracket inside a string or comment is never miscounted. */
final class Lexer {
    static final String PLACEHOLDER = "\\{\\{\\s*([A-Za-z_][A-Za-z0-9_]*)\\s*}}";

    private static final String LETTER = "A-Za-z_\\x{80}-\\x{10FFFF}";
    private static final Pattern WORD = Pattern.compile("[" + LETTER + "][" + LETTER + "0-9$]*+");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[" + LETTER + "][" + LETTER + "0-9]*+)?\\$");
    private static final Pattern BARE_PLACEHOLDER = Pattern.compile(PLACEHOLDER);
    private static final Pattern BLANK = Pattern.compile("\\s++|--[^\\r\\n]*+");
    private static final Pattern SYMBOL =
            Pattern.compile("[0-9][0-9A-Za-z_.]*+|::|(?:(?!--|/\\*)[-+*/<>=~!@#%^&|`?]){1,63}+|.", Pattern.DOTALL);
    /** Two strings with a line break between them are one, and the second keeps the first one's escapes. */
    private static final Pattern CONTINUATION =
            Pattern.compile("[ \\t\\f]*+(?:--[^\\r\\n]*+)?+[\\r\\n](?:\\s++|--[^\\r\\n]*+)*+'");

    private final String field;
    private final String source;
    private int position;

    private Lexer(String field, String source) {
        this.field = field;
        this.source = source;
    }

    static List<Token> read(String field, String source) {
        Lexer lexer = new Lexer(field, source);
        List<Token> tokens = new ArrayList<>();
        boolean spaced = lexer.skipBlanks();
        while (lexer.position < source.length()) {
            tokens.add(lexer.next(spaced));
            spaced = lexer.skipBlanks();
        }
        return tokens;
    }

    private Token next(boolean spaced) {
        Place place = here();
        if (take("'")) {
            return new Token(Kind.STRING, string(false, place), spaced, place);
        }
        if (take("E'") || take("e'")) {
            return new Token(Kind.ESCAPE_STRING, "E" + string(true, place), spaced, place);
        }
        if (take("\"")) {
            return new Token(Kind.QUOTED_NAME, '"' + quoted('"', false, place) + '"', spaced, place);
        }
        if (take(DOLLAR_TAG)) {
            return new Token(Kind.STRING, Quote.literal(dollarQuoted(place)), true, place);
        }
        if (take(BARE_PLACEHOLDER)) {
            return new Token(Kind.PLACEHOLDER, since(place), spaced, place);
        }
        if (take(WORD)) {
            return new Token(Kind.WORD, since(place), spaced, place);
        }
        take(SYMBOL);
        return new Token(Kind.SYMBOL, since(place), spaced, place);
    }

    private String string(boolean escapes, Place start) {
        StringBuilder body = new StringBuilder();
        do {
            body.append(quoted('\'', escapes, start));
        } while (take(CONTINUATION));
        return "'" + body + "'";
    }

    private String quoted(char quote, boolean escapes, Place start) {
        int from = position;
        while (position < source.length()) {
            char c = source.charAt(position++);
            if (escapes && c == '\\') {
                position++;
            } else if (c == quote && !take(String.valueOf(quote))) {
                return source.substring(from, position - 1);
            }
        }
        throw new Mistake("This quote is never closed.", start);
    }

    private String dollarQuoted(Place start) {
        String tag = since(start);
        int end = source.indexOf(tag, position);
        if (end < 0) {
            throw new Mistake("This " + tag + " quote is never closed.", start);
        }
        String body = source.substring(position, end);
        position = end + tag.length();
        return body;
    }

    private boolean skipBlanks() {
        int from = position;
        boolean more = true;
        while (more) {
            more = take(BLANK) || skipBlockComment();
        }
        return position > from;
    }

    private boolean skipBlockComment() {
        Place start = here();
        if (!take("/*")) {
            return false;
        }
        int depth = 1;
        while (depth > 0) {
            if (take("/*")) {
                depth++;
            } else if (take("*/")) {
                depth--;
            } else if (++position > source.length()) {
                throw new Mistake("This comment is never closed.", start);
            }
        }
        return true;
    }

    private boolean take(String text) {
        boolean found = source.startsWith(text, position);
        position += found ? text.length() : 0;
        return found;
    }

    private boolean take(Pattern pattern) {
        Matcher matcher = pattern.matcher(source).region(position, source.length());
        boolean found = matcher.lookingAt();
        position = found ? matcher.end() : position;
        return found;
    }

    private String since(Place start) {
        return source.substring(start.offset(), position);
    }

    private Place here() {
        return new Place(field, source, position);
    }
}
