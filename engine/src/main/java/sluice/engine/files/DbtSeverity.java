package sluice.engine.files;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a dbt test's severity, error_if and warn_if into a rule's severity and thresholds. */
final class DbtSeverity {
    private static final Pattern LIMIT = Pattern.compile("(?:!=|<>)0|>([0-9]{1,18})|>=([1-9][0-9]{0,17})");

    private DbtSeverity() {}

    /** @param countsRows whether dbt's count of failures is a count of rows, as a threshold is */
    static void carry(Options options, Draft draft, boolean countsRows) {
        String severity = options.text("severity").orElse("error").toLowerCase(Locale.ROOT);
        if (!severity.matches("error|warn")) {
            throw new NotCarried("severity " + severity + " is neither error nor warn");
        }
        String errorIf = options.text("error_if").orElse("!=0");
        String warnIf = options.text("warn_if").orElse("!=0");
        // dbt never looks at error_if on a warning, nor gets to warn_if when the first failure is an error.
        long hold = severity.equals("warn") ? 0 : tolerated("error_if", errorIf, countsRows);
        if (severity.equals("error") && hold == 0) {
            return;
        }
        // Rows within a tolerance go through in dbt, so they must not be rejected here.
        draft.set("severity", "warn");
        long warn = tolerated("warn_if", warnIf, countsRows);
        if (!draft.isBatch()) {
            draft.set("warn_threshold", String.valueOf(warn));
        }
        if (hold > 0) {
            draft.set("hold_threshold", String.valueOf(hold));
        }
    }

    private static long tolerated(String key, String condition, boolean countsRows) {
        Matcher limit = LIMIT.matcher(condition.replaceAll("\\s", ""));
        if (!limit.matches()) {
            throw new NotCarried(
                    key + " " + condition + " is not an upper limit, which is all that a threshold can be");
        }
        long failures = limit.group(1) != null
                ? Long.parseLong(limit.group(1))
                : limit.group(2) != null ? Long.parseLong(limit.group(2)) - 1 : 0;
        if (failures > 0 && !countsRows) {
            throw new NotCarried("for this test " + key + " counts values or groups, whereas a threshold counts rows");
        }
        return failures;
    }
}
