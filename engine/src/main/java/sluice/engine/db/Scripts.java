package sluice.engine.db;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fixed SQL of the engine, kept in .sql files beside this class. */
public final class Scripts {
    private Scripts() {}

    /** @param literals the values of {{1}}, {{2}} and so on, already written as SQL */
    public static String read(String name, String... literals) {
        return read(Scripts.class, name, literals);
    }

    /** Reads a script that is kept beside another class. */
    public static String read(Class<?> beside, String name, String... literals) {
        return Pattern.compile("\\{\\{(\\d)}}")
                .matcher(text(beside, name + ".sql"))
                .replaceAll(slot -> Matcher.quoteReplacement(literals[Integer.parseInt(slot.group(1)) - 1]));
    }

    public static String text(Class<?> beside, String file) {
        try (InputStream content = requireNonNull(beside.getResourceAsStream(file))) {
            return new String(content.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
