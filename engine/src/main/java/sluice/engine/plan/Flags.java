package sluice.engine.plan;

import java.util.List;

/** The columns that Sluice writes beside a row's own. */
public final class Flags {
    public static final String RULE_ID = "dq_rule_id";
    public static final String WARNING_ID = "dq_warning_id";
    public static final String DUPLICATE = "is_duplicate";

    /** On the stage and in the reject table. */
    public static final List<String> ALL = List.of(RULE_ID, WARNING_ID, DUPLICATE);

    /** In the reject table only. */
    public static final List<String> REJECT_ONLY = List.of("dq_run_id", "dq_reject_id", "dq_error", "dq_status");

    private Flags() {}

    public static String definition(String flag) {
        return flag.equals(DUPLICATE) ? "smallint NOT NULL DEFAULT 0" : "text";
    }

    /** DBAs' own is_duplicate columns are integers, booleans or characters. All of them read '0' and '1'. */
    public static String duplicateAs(String type, String zeroOrOne) {
        return "CASE WHEN " + zeroOrOne + " = 1 THEN '1'::" + type + " ELSE '0'::" + type + " END";
    }
}
