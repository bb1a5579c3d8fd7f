package sluice.sql;

/**
 * A position in text that a user wrote.
 *
 * @param field what holds the text, such as dq_rule or where
 */
public record Place(String field, String source, int offset) {
    private static final int CONTEXT = 50;

    public int line() {
        return (int) source.chars().limit(offset).filter(c -> c == '\n').count() + 1;
    }

    public int column() {
        return offset - lineStart() + 1;
    }

    /** The line around the position, with a caret under it. */
    public String excerpt() {
        int from = Math.max(lineStart(), offset - CONTEXT);
        String shown = source.substring(from, Math.min(source.length(), offset + CONTEXT))
                .lines()
                .findFirst()
                .orElse("")
                .replace('\t', ' ');
        String lead = "  %s, line %d, column %d: ".formatted(field, line(), column());
        return lead + shown + "\n" + " ".repeat(lead.length() + offset - from) + "^";
    }

    private int lineStart() {
        return source.lastIndexOf('\n', offset - 1) + 1;
    }
}
