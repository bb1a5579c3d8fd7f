package sluice.engine.transfer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.engine.plan.Masking;
import sluice.metadata.Json;
import sluice.sql.Mistake;

/** Turns the cells that were changed in an export of rejects into corrections, all of them or none. */
public final class Corrections {
    static final List<String> KEYS = List.of("dq_reject_id", "dq_run_id", "dq_correction_id");
    private static final int BATCH_CELLS = 200_000;
    private static final int NAMED_CELLS = 10;

    /** @param exact whether to take even the changes that a spreadsheet may have made by itself */
    public record Request(String job, String reason, boolean exact, boolean dryRun) {}

    private record Edited(long line, long reject, long run, long correction, List<String> cells, BitSet verbatim) {}

    private record Stored(long reject, List<@Nullable String> then, List<@Nullable String> now) {}

    private final Session session;
    private final Request request;
    private final DataFile file;
    private final List<String> names;
    private final Map<Long, RejectRows> runs = new HashMap<>();
    private final Set<Long> corrected = new HashSet<>();
    private long reformatted;

    private Corrections(Session session, Request request, DataFile file) {
        this.session = session;
        this.request = request;
        this.file = file;
        this.names = file.header().written().stream().map(Spreadsheets::unguard).toList();
    }

    /** Returns the number of rejects corrected. */
    public static long apply(Import importer, @Nullable Path file, Request request) {
        try (Session session = Session.begin(importer.engine().database())) {
            Engine.job(session, request.job());
            long rejects = DataFile.read(
                    file,
                    Import.label(file),
                    importer.options(),
                    importer.notices(),
                    data -> new Corrections(session, request, data).read());
            if (!request.dryRun()) {
                session.commit();
            }
            return rejects;
        }
    }

    private long read() {
        if (!names.containsAll(KEYS)) {
            throw new Mistake("It needs the columns " + String.join(", ", KEYS)
                    + ". Edit a file from sluice export rejects:" + request.job() + ".");
        }
        List<Edited> batch = new ArrayList<>();
        for (Row row = file.next(); row != null; row = file.next()) {
            Edited edited = new Edited(
                    row.line, key(row, 0), key(row, 1), key(row, 2), row.texts(), (BitSet) row.verbatim.clone());
            if (batch.size() * names.size() >= BATCH_CELLS || (!batch.isEmpty() && batch.get(0).run != edited.run)) {
                correct(batch);
                batch.clear();
            }
            batch.add(edited);
        }
        if (!batch.isEmpty()) {
            correct(batch);
        }
        if (reformatted > 0) {
            file.notice("Cells left out as a spreadsheet's own reformatting: " + reformatted
                    + ". To take them all, add --exact.");
        }
        return corrected.size();
    }

    private long key(Row row, int which) {
        String text = row.text(names.indexOf(KEYS.get(which))).strip();
        if (!text.matches("\\d{1,18}")) {
            throw new Mistake("Line " + row.line + " has no number in " + KEYS.get(which)
                    + ". Leave that column as it was exported.");
        }
        return Long.parseLong(text);
    }

    private RejectRows rejectsOf(long run) {
        RejectRows rejects = RejectRows.of(session, request.job(), run);
        List<String> known = rejects.columns().stream().map(String::strip).toList();
        names.stream()
                .filter(name -> !name.isEmpty() && !known.contains(name) && !name.startsWith("dq_"))
                .forEach(name -> file.notice("Left out " + name + ", which is not a column of the rejects."));
        return rejects;
    }

    private void correct(List<Edited> batch) {
        RejectRows rejects = runs.computeIfAbsent(batch.get(0).run, this::rejectsOf);
        Map<Long, Stored> stored = new HashMap<>();
        session.query(
                        rejects.thenAndNow(
                                batch.stream().map(Edited::reject).toList(),
                                batch.stream().map(Edited::correction).toList()),
                        row -> new Stored(
                                row.getLong(1),
                                Arrays.asList((String[]) row.getArray(2).getArray()),
                                Arrays.asList((String[]) row.getArray(3).getArray())))
                .forEach(found -> stored.put(found.reject, found));
        ObjectNode all = Json.object();
        for (Edited row : batch) {
            try {
                ObjectNode changes = changes(
                        rejects,
                        row,
                        Optional.ofNullable(stored.get(row.reject))
                                .orElseThrow(
                                        () -> new Mistake("Run " + row.run + " has no reject " + row.reject + ".")));
                if (!changes.isEmpty()) {
                    if (!corrected.add(row.reject)) {
                        throw new Mistake(
                                "Reject " + row.reject + " is changed on an earlier line too. Keep one of them.");
                    }
                    all.set(Long.toString(row.reject), changes);
                }
            } catch (Mistake mistake) {
                throw mistake.in("Line " + row.line);
            }
        }
        if (!all.isEmpty()) {
            save(all);
        }
    }

    private ObjectNode changes(RejectRows rejects, Edited row, Stored stored) {
        ObjectNode changes = Json.object();
        for (int i = 0; i < rejects.columns().size(); i++) {
            String column = rejects.columns().get(i);
            int cell = names.indexOf(column.strip());
            if (cell < 0) {
                continue;
            }
            boolean verbatim = row.verbatim.get(cell);
            String written = row.cells.get(cell);
            String value = verbatim ? written : Spreadsheets.unguard(written);
            String then = Objects.requireNonNullElse(stored.then.get(i), "");
            if (value.equals(Masking.MASK)
                    || same(written, then)
                    || same(value, then)
                    || same(value, stored.now.get(i))) {
                continue;
            }
            if (value.indexOf(0) >= 0) {
                throw TextRows.notText(row.line);
            }
            if (!verbatim && !request.exact() && Spreadsheets.mayReformat(then, value)) {
                if (++reformatted <= NAMED_CELLS) {
                    file.notice("Line " + row.line + ": " + column
                            + " is the old value in another format, and was left out.");
                }
            } else if (!Objects.equals(stored.then.get(i), stored.now.get(i))) {
                throw new Mistake(column + " has been corrected since the export. Export the rejects again.");
            } else {
                changes.put(column, value.isEmpty() ? null : value);
            }
        }
        return changes;
    }

    /** A spreadsheet keeps neither the kind of line end nor the difference between empty and NULL. */
    private static boolean same(String value, @Nullable String other) {
        return other == null
                ? value.isEmpty()
                : value.equals(other)
                        || value.replace("\r\n", "\n")
                                .replace('\r', '\n')
                                .equals(other.replace("\r\n", "\n").replace('\r', '\n'));
    }

    private void save(ObjectNode changes) {
        // Bound, so that the values appear in no statement or log.
        try (PreparedStatement call = session.connection().prepareStatement("SELECT dq.correct_each(?, ?::jsonb, ?)")) {
            call.setString(1, request.job());
            call.setString(2, changes.toString());
            call.setString(3, request.reason());
            call.execute();
        } catch (SQLException e) {
            throw new DatabaseError(e);
        }
    }
}
