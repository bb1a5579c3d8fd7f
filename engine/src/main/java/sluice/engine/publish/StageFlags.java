package sluice.engine.publish;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import sluice.engine.db.Relation;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.plan.Flags;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Census;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/** Writes the verdicts on the stage. This moves rows, so it comes after everything that finds rows by their identity. */
record StageFlags(Session session, Stage stage, boolean warnings) {
    private static final String OR_LEAVE_IT = "Or set the job's flag_stage to false, which leaves the stage untouched.";

    /** A trigger that an UPDATE of the flags would fire. */
    private record Trigger(String table, String name, boolean always, boolean owned) {}

    /** Throws if flagging would fail, or would change a source value. */
    void inspect() {
        Relation relation = stage.relation();
        if (!relation.stored()) {
            throw refusal("it is not an ordinary table. Load it into one");
        }
        if (!missing().isEmpty() && !relation.owned()) {
            throw refusal("only its owner can add " + String.join(", ", missing())
                    + ". Have the owner add them and grant UPDATE");
        }
        if (!relation.lockable() || !session.ask("has_table_privilege(" + relation.id() + ", 'UPDATE')")) {
            throw refusal("this role may not update it. Grant UPDATE");
        }
        triggers().stream().filter(trigger -> !trigger.owned()).findFirst().ifPresent(trigger -> {
            throw refusal("trigger " + trigger.name()
                    + " could change source values, and only the table's owner can pause it. Run the job as the owner");
        });
        session
                .query(Scripts.read("update-obstacles", stage.relation().familyArray()), row -> row.getString(1))
                .stream()
                .findFirst()
                .ifPresent(obstacle -> {
                    throw refusal(obstacle);
                });
    }

    /** What a DBA must know before the flag columns appear, if they are going to. */
    Optional<String> notice(String verb) {
        return missing().isEmpty()
                ? Optional.empty()
                : Optional.of(
                        ("Sluice %s %s to %s. A COPY into it then needs a column list. To leave the table as it was, set"
                                        + " the job's flag_stage to false.")
                                .formatted(verb, String.join(", ", missing()), stage.name()));
    }

    void write(Census census) {
        List<Trigger> paused = triggers();
        session.attempt(() -> {
                    paused.forEach(trigger -> alter(trigger, "DISABLE"));
                    statements(census.flagged() > 0).forEach(session::execute);
                    paused.forEach(trigger -> alter(trigger, trigger.always() ? "ENABLE ALWAYS" : "ENABLE"));
                })
                .ifPresent(error -> {
                    throw refusal(error.textWithoutValues() + " Drop that constraint or limit from the stage");
                });
    }

    /** A stage that already has the classic two columns keeps its shape until a warn rule needs the third. */
    private List<String> missing() {
        return !warnings && stage.absentFlags().equals(List.of(Flags.WARNING_ID)) ? List.of() : stage.absentFlags();
    }

    /** Only rows whose flags change are written. */
    List<String> statements(boolean hasOldFlags) {
        List<String> flags = Flags.ALL.stream()
                .filter(flag -> missing().contains(flag) || !stage.absentFlags().contains(flag))
                .toList();
        String columns = list(flags, flag -> flag);
        String current = list(flags, flag -> Quote.identifier(stage.alias()) + "." + flag);
        String cleared = list(flags, flag -> flag.equals(Flags.DUPLICATE) ? "'0'" : "NULL");
        String judged = list(
                flags,
                flag -> flag.equals(Flags.DUPLICATE)
                        ? Flags.duplicateAs(stage.duplicateType(), "dq_verdict.is_duplicate")
                        : "dq_verdict." + flag);
        String joined = stage.rowId().joins(stage.alias(), "dq_verdict");
        List<String> statements = new ArrayList<>();
        if (!missing().isEmpty()) {
            statements.add("ALTER TABLE " + stage.name().sql() + " "
                    + list(missing(), flag -> "ADD " + flag + " " + Flags.definition(flag)));
        }
        if (hasOldFlags) {
            statements.add(
                    "UPDATE %s SET (%s) = (%s)\nWHERE (%s) AND NOT EXISTS (SELECT FROM %s AS dq_verdict WHERE %s)"
                            .formatted(stage.from(), columns, cleared, stage.isFlagged(), Scope.VERDICTS, joined));
        }
        statements.add("UPDATE %s SET (%s) = (%s)\nFROM %s AS dq_verdict\nWHERE %s AND (%s) IS DISTINCT FROM (%s)"
                .formatted(stage.from(), columns, judged, Scope.VERDICTS, joined, current, judged));
        return statements;
    }

    private static String list(List<String> flags, UnaryOperator<String> sql) {
        return flags.stream().map(sql).collect(joining(", "));
    }

    private List<Trigger> triggers() {
        return session.query(
                Scripts.read("update-triggers", stage.relation().familyArray()),
                row -> new Trigger(row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4)));
    }

    /** The change is part of the run's transaction, so no other session ever sees the trigger off. */
    private void alter(Trigger trigger, String change) {
        session.execute(
                "ALTER TABLE ONLY " + trigger.table() + " " + change + " TRIGGER " + Quote.identifier(trigger.name()));
    }

    private Mistake refusal(String reason) {
        return new Mistake(stage.name() + " cannot be flagged: " + reason + ". " + OR_LEAVE_IT);
    }
}
