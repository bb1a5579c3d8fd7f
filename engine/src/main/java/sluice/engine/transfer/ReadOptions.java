package sluice.engine.transfer;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import sluice.sql.Mistake;

/**
 * How to read a file. What is null is worked out from the file.
 *
 * @param skip the number of lines above the header
 * @param ignoreExtra whether columns that the table lacks are left out, instead of refused
 * @param quotes whether quotes enclose a field, instead of being ordinary characters
 */
public record ReadOptions(
        Charset encoding,
        @Nullable Character delimiter,
        @Nullable String sheet,
        @Nullable Integer skip,
        boolean ignoreExtra,
        boolean quotes) {
    public static final ReadOptions DEFAULT = of(null, null, null, null, false);

    public static ReadOptions of(
            @Nullable String encoding,
            @Nullable String delimiter,
            @Nullable String sheet,
            @Nullable Integer skip,
            boolean ignoreExtra) {
        if (skip != null && skip < 0) {
            throw new Mistake("The number of lines to skip cannot be negative.");
        }
        return new ReadOptions(
                encoding == null ? StandardCharsets.UTF_8 : charset(encoding),
                delimiter == null ? null : character(delimiter),
                sheet,
                skip,
                ignoreExtra,
                true);
    }

    public ReadOptions withQuotes(boolean enclosing) {
        return new ReadOptions(encoding, delimiter, sheet, skip, ignoreExtra, enclosing);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new Mistake("There is no encoding " + name + ". Try UTF-8, windows-1252 or UTF-16.");
        }
    }

    private static char character(String written) {
        if (written.equalsIgnoreCase("tab") || written.equals("\\t")) {
            return '\t';
        }
        if (written.length() != 1 || "\"\r\n\0".contains(written)) {
            throw new Mistake("The delimiter must be tab, or one character other than a quote or a line end.");
        }
        return written.charAt(0);
    }
}
