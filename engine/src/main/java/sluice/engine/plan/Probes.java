package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.sql.Mentions;
import sluice.sql.Mistake;
import sluice.sql.Place;
import sluice.sql.Quote;
import sluice.sql.SqlText;

/** Has the server plan each check without reading a row, so that a rule that cannot run is found before any does. */
final class Probes {
    private Probes() {}

    /** A statement with a piece of the rule inside, so that an error's position can be traced back to it. */
    private record Probe(String before, @Nullable SqlText text, String after) {
        String sql() {
            return before + (text == null ? "" : text.sql()) + after;
        }

        Mistake explain(DatabaseError error) {
            int index = error.index() - before.length();
            Place place = text == null || index < 0 ? null : text.placeOf(index);
            // The probe puts the text in a WHERE, which its author did not.
            String said = error.fullText()
                    .replace(" not allowed in WHERE.", " not allowed here. The job's stage_query can use them.");
            return new Mistake(said, place == null || place.field().equals("template") ? null : place);
        }
    }

    /** Returns the checks that can run, and reports the others. */
    static List<Check> sound(Session session, List<Check> checks, Findings findings) {
        String all =
                checks.stream().flatMap(Probes::of).map(Probe::sql).distinct().collect(joining(";\n"));
        if (session.attempt(() -> session.execute(all)).isEmpty()) {
            return checks;
        }
        List<Check> sound = new ArrayList<>();
        for (Check check : checks) {
            List<Mistake> mistakes = of(check)
                    .map(probe ->
                            session.attempt(() -> session.execute(probe.sql())).map(probe::explain))
                    .filter(Optional::isPresent)
                    .map(Optional::get)
                    .limit(1)
                    .toList();
            mistakes.forEach(mistake -> findings.error(check.rule(), mistake));
            if (mistakes.isEmpty()) {
                sound.add(check);
            }
        }
        return sound;
    }

    private static Stream<Probe> of(Check check) {
        String select = check.scope().prefix() + "SELECT FROM " + check.scope().from();
        String rows = check.rows().withIdentity().prefix();
        List<Probe> probes = new ArrayList<>();
        if (check.where() != null) {
            Scope plain = check.scope().unaliased();
            probes.add(
                    new Probe(plain.prefix() + "SELECT FROM " + plain.from() + " WHERE (", check.where(), ") LIMIT 0"));
        }
        if (check.logic() instanceof Logic.Condition condition) {
            probes.add(new Probe(select + " WHERE (", condition.text(), ") LIMIT 0"));
        } else if (check.logic() instanceof Logic.RowSet set) {
            RowId rowId = check.scope().stage().rowId();
            String typed = ") AS found (" + rowId.columns() + ") WHERE dq_row = '(0,0)'::tid LIMIT 0";
            probes.add(new Probe(rows + "SELECT FROM (", set.query(), typed));
        } else if (check.logic() instanceof Logic.BatchQuery batch) {
            String opening = check.rows().prefix() + "SELECT FROM (" + batch.opening();
            probes.add(new Probe(opening, batch.query(), ") AS batch (failed) WHERE failed LIMIT 0"));
        } else if (check.logic() instanceof Logic.Computed computed) {
            computed.procedure()
                    .expressions()
                    .forEach(text -> probes.add(new Probe(select + " WHERE num_nulls(", text, ") = 0 LIMIT 0")));
        } else if (check.logic() instanceof Logic.Keys keys) {
            keys.order()
                    .forEach(key -> probes.add(new Probe(
                            select + " WHERE num_nulls(",
                            key.expression(),
                            ") = 0 ORDER BY " + key.sql() + " LIMIT 0")));
        }
        return Stream.concat(patterns(check, probes), probes.stream());
    }

    /** A bad pattern raises only when a row meets it, and would then be taken for a fault of every row. */
    private static Stream<Probe> patterns(Check check, List<Probe> probes) {
        return Stream.concat(
                        check.arguments().patterns().stream().map(Quote::literal),
                        probes.stream()
                                .flatMap(probe -> Stream.ofNullable(probe.text()))
                                .flatMap(text -> Mentions.in(text).patterns().stream()))
                .map(pattern -> new Probe("SELECT '' ~ " + pattern, null, ""));
    }
}
