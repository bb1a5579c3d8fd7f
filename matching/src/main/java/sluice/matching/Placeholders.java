package sluice.matching;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Values that people and programs put where they have none. */
final class Placeholders {
    private static final Set<String> KNOWN = Set.of(
            "",
            "n a",
            "null",
            "none",
            "nil",
            "unknown",
            "unk",
            "missing",
            "tbd",
            "tba",
            "not known",
            "not available",
            "not applicable",
            "not given",
            "not provided",
            "not specified",
            "unspecified",
            "undefined",
            "blank",
            "empty",
            "no name",
            "no email",
            "no phone",
            "no address",
            "123456789",
            "1234567890");
    private static final List<String> DATES =
            List.of("19000101", "01011900", "18991230", "17530101", "00010101", "99991231", "31129999", "12319999");

    private Placeholders() {}

    static @Nullable String orNull(@Nullable String value) {
        return value == null || covers(Normalization.DEFAULT.apply(value)) ? null : value;
    }

    /** Whether a text, normalised by default, is a placeholder. */
    static boolean covers(String text) {
        if (text.length() <= 14 && KNOWN.contains(text)) {
            return true;
        }
        char first = text.charAt(0);
        if (first != 'x' && !Character.isDigit(first)) {
            return false;
        }
        String joined = text.replace(" ", "");
        int run = 1;
        while (run < joined.length() && joined.charAt(run) == first) {
            run++;
        }
        if (run == joined.length()) {
            // 111 and 2222 are house numbers and postcodes.
            return run >= (first == 'x' || first == '0' ? 3 : first == '9' ? 5 : 7);
        }
        return joined.length() >= 8
                && DATES.contains(joined.substring(0, 8))
                && joined.substring(8).replace("0", "").replace("t", "").isEmpty();
    }
}
