package sluice.engine.governance;

import static java.util.stream.Collectors.joining;

import java.util.List;
import sluice.engine.Engine;
import sluice.engine.db.Session;

/** The four roles that init makes where it may. */
public final class Roles {
    private Roles() {}

    /** Names them, or says how to get those that are missing. */
    public static String describe(Engine engine) {
        try (Session session = Session.begin(engine.database())) {
            List<String> missing = names(session, "to_regrole(role_name) IS NULL");
            return missing.isEmpty()
                    ? "Roles to grant: " + String.join(", ", names(session, "true")) + "."
                    : "This login may not create roles. Sluice works without them. To have them, run init again once an administrator has run:"
                            + missing.stream()
                                    .map(name -> "\n  CREATE ROLE " + name + ";")
                                    .collect(joining());
        }
    }

    /** One who may not, such as an author, has no rights on a job's outputs either, and that is no mistake. */
    public static boolean mayRunJobs(Session session) {
        return session.ask("has_table_privilege('dq.run_log', 'INSERT')");
    }

    private static List<String> names(Session session, String condition) {
        return session.query(
                "SELECT role_name FROM dq.roles WHERE " + condition + " ORDER BY duty", row -> row.getString(1));
    }
}
