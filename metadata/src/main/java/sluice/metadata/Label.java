package sluice.metadata;

import java.util.Locale;

/** An enum that the database and the JSON output spell in lower case. */
public interface Label {
    String name();

    default String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E>> E parse(Class<E> type, String label) {
        return Enum.valueOf(type, label.toUpperCase(Locale.ROOT));
    }
}
