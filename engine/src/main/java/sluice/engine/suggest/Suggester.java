package sluice.engine.suggest;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.Prepared;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.engine.plan.Findings;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.plan.StageAccess;
import sluice.engine.profile.ColumnProfile;
import sluice.engine.profile.Profiler;
import sluice.engine.profile.Source;
import sluice.engine.transfer.FileSource;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Verdicts;
import sluice.metadata.Job;
import sluice.metadata.Json;
import sluice.metadata.RowCounts;
import sluice.metadata.Rule;
import sluice.metadata.Severity;
import sluice.sql.TableName;

/** Proposes rules for a table and tries them, on one snapshot. It commits nothing. */
public record Suggester(Engine engine) {
    private static final int SAMPLE_ROWS = 20_000;
    /** Bounds the heap for a wide table. */
    private static final int SAMPLE_CELLS = 300_000;

    public Suggestions run(String table, Consumer<String> progress, Cancellation cancellation) {
        try (Session session = Session.snapshot(engine.database(), cancellation)) {
            Engine.requireInstalled(session);
            Source source = Source.open(session, table);
            List<Proposal> proposals =
                    source.rows() == 0 || source.stage().columns().isEmpty() ? List.of() : propose(source, progress);
            return proposals.isEmpty()
                    ? new Suggestions(source.stage().name(), new RowCounts(source.rows(), 0, 0), List.of())
                    : tried(source, proposals, progress);
        }
    }

    private List<Proposal> propose(Source source, Consumer<String> progress) {
        List<ColumnProfile> columns = new Profiler(engine, true)
                .measure(source, Json.object(), progress)
                .columns();
        List<List<@Nullable String>> sample =
                source.sample(source.stage().columns(), Math.min(SAMPLE_ROWS, SAMPLE_CELLS / columns.size()));
        List<Field> fields = IntStream.range(0, columns.size())
                .mapToObj(i -> new Field(columns.get(i), sample.get(i)))
                .filter(field -> !FileSource.COLUMNS.contains(field.name()))
                .toList();
        progress.accept("looking for keys");
        Map<String, Proposal> parents = new ForeignKeys(source).find(fields);
        Keys finder = new Keys(source, fields);
        List<Keys.Key> keys = finder.find(parents.keySet());
        List<String> keyColumns = keys.stream()
                .filter(key -> key.proposal().sure())
                .flatMap(key -> key.columns().stream())
                .toList();
        LocalDate today = source.session().one("SELECT current_date", row -> row.getObject(1, LocalDate.class));
        List<Proposal> proposals = new ArrayList<>();
        keys.forEach(key -> proposals.add(key.proposal()));
        for (Field field : fields) {
            Proposal parent = parents.get(field.name());
            finder.required(field, keyColumns.contains(field.name()) || (parent != null && parent.sure()))
                    .ifPresent(proposals::add);
            if (parent != null) {
                proposals.add(parent);
            } else if (field.tally().total() >= Field.FEWEST) {
                new Forms(field).propose().ifPresent(proposals::add);
                // Lists and bounds would put values in the rules, which more people may read.
                if (!field.profile().masked()) {
                    ValueLists.propose(field).forEach(proposals::add);
                    Ranges.propose(field, today).forEach(proposals::add);
                }
            }
        }
        proposals.addAll(Relations.orders(fields));
        proposals.addAll(Relations.dependencies(fields));
        return proposals;
    }

    /** Counts through the path that a run takes. */
    private Suggestions tried(Source source, List<Proposal> proposals, Consumer<String> progress) {
        Session session = source.session();
        TableName table = source.stage().name();
        RunValues values = RunValues.forTrial(session, Job.unsaved(table.table(), table.toString()), Map.of());
        Stage stage = source.stage().relation().stored()
                ? source.stage()
                : new StageAccess(session, values).copyOf(source.stage(), "");
        Function<List<Proposal>, Verdicts> judge = some -> session.rehearse(() -> {
            Findings findings = new Findings(table.table());
            Prepared prepared = Prepared.of(
                    session,
                    stage,
                    values,
                    some.stream()
                            .map(proposal -> rule(table, proposal))
                            .sorted(Comparator.comparing(Rule::id))
                            .toList(),
                    findings);
            findings.requireNoErrors();
            Evaluator evaluator = new Evaluator(prepared.workspace(), prepared.plan(), engine.tuning());
            evaluator.checkRows(source.rows(), progress);
            return evaluator.judge();
        });
        Verdicts first = judge.apply(proposals);
        // The sample, or a type's stricter reading, may have hidden how many rows fail.
        List<Proposal> revised = proposals.stream()
                .map(proposal -> failed(first, rule(table, proposal)) > Proposal.MOST_DIRT * source.rows()
                        ? new Proposal(
                                proposal.name(), proposal.type(), proposal.parameters(), false, proposal.evidence())
                        : proposal)
                .toList();
        Verdicts verdicts = revised.equals(proposals) ? first : judge.apply(revised);
        return new Suggestions(
                table,
                verdicts.counts(),
                revised.stream()
                        .map(proposal -> new Suggestion(
                                rule(table, proposal), proposal.evidence(), failed(verdicts, rule(table, proposal))))
                        .toList());
    }

    private static long failed(Verdicts verdicts, Rule rule) {
        return verdicts.results().stream()
                .filter(result -> result.rule().id().equals(rule.id()))
                .findFirst()
                .orElseThrow()
                .rowsFailed();
    }

    private static Rule rule(TableName table, Proposal proposal) {
        String name = table + "." + proposal.name();
        // A hash keeps names apart that differ only in what is replaced.
        String plain = name.replaceAll("[^A-Za-z0-9_.]", "_");
        String id = plain.equals(name)
                ? name
                : plain + "-"
                        + UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8))
                                .toString()
                                .substring(0, 8);
        return new Rule(
                id,
                0,
                table.toString(),
                proposal.type(),
                null,
                proposal.parameters(),
                proposal.sure() ? Severity.REJECT : Severity.WARN,
                null,
                null,
                null,
                null,
                Json.object());
    }
}
