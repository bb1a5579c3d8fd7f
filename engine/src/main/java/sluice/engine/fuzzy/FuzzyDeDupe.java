package sluice.engine.fuzzy;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import sluice.engine.db.Copy;
import sluice.engine.plan.Check;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.RowId;
import sluice.engine.plan.Scope;
import sluice.engine.plan.SortKey;
import sluice.matching.Clusters;
import sluice.matching.DeDupe;
import sluice.matching.Explanation;
import sluice.matching.Memory;
import sluice.matching.Workers;
import sluice.sql.SqlText;

/** Groups the rows that stand for the same thing, and flags all but each group's survivor. */
public final class FuzzyDeDupe implements Procedure {
    public static final Factory FACTORY = new Factory() {
        @Override
        public Procedure compile(Context context) {
            return new FuzzyDeDupe(Options.of(context));
        }

        @Override
        public Optional<Layer> reserve(Context context) {
            return Merge.of(Options.of(context)).layer();
        }
    };

    private final Options options;
    private final Survivors survivors;
    private final Merge merge;
    private Results results;

    private FuzzyDeDupe(Options options) {
        this.options = options;
        this.survivors = Survivors.of(options);
        this.merge = Merge.of(options);
        this.results = new Results(options);
    }

    @Override
    public String sql() {
        return options.sql();
    }

    @Override
    public List<SqlText> expressions() {
        return survivors.order().stream().map(SortKey::expression).toList();
    }

    @Override
    public void apply(Check check, Scope rows) {
        Input.Query query = new Input.Query(
                options,
                rows,
                merge.cells(),
                options.context().workspace().joinFailing(rows),
                "dq_failing.dq_row IS NOT NULL");
        Size size = query.size();
        long bytes = Memory.forDeDupe(
                        size.rows(), options.columns().size() + merge.cells().size(), size.bytes())
                + size.overhead();
        Pulse pulse = new Pulse(options.context());
        Heap.spend(options.ruleId(), bytes, pulse, () -> group(check, query.read(), pulse.workers()));
    }

    private void group(Check check, Input input, Workers workers) {
        Rulings rulings = Rulings.of(options, input, null);
        Clusters clusters = new DeDupe(
                        options.normalization(),
                        options.policy(),
                        options.minSimilarity(),
                        options.flag("overlapping"),
                        rulings.decisions())
                .run(input.values(), workers);
        BitSet spared = new BitSet();
        int[] chosen = survivors.choose(check, input, clusters, spared);
        // Where groups overlap, the survivor of one may be a member of another, and must stay for the first's sake.
        IntStream.of(chosen).forEach(spared::set);

        RowId rowId = check.scope().stage().rowId();
        String found = options.temporary(
                "groups",
                rowId.definition() + ", flagged boolean, key_in text, key_out text, score numeric, "
                        + Results.EXPLANATION);
        new Copy(options.session()).in(found, clusters.count(), (lines, cluster) -> {
            int survivor = chosen[cluster];
            boolean hasReject = IntStream.of(clusters.members(cluster))
                    .anyMatch(row -> !input.published().get(row));
            for (int row : clusters.members(cluster)) {
                // A replay records its own rows, and the published survivors that they lead to.
                if (input.published().get(row) && !(hasReject && row == survivor)) {
                    continue;
                }
                lines.raw(input.address(row))
                        .raw(spared.get(row) ? "f" : "t")
                        .add(input.keys().get(row))
                        .add(input.keys().get(survivor));
                if (row == survivor) {
                    lines.raw("1\t\\N\t\\N\t\\N").end();
                } else {
                    Explanation explanation = clusters.explain(row, survivor);
                    Results.explain(lines.raw(Results.fraction(explanation.similarity())), explanation);
                }
            }
        });
        options.context()
                .workspace()
                .collect("SELECT %s%s, %d, NULL::text FROM %s WHERE flagged"
                        .formatted(
                                options.flag("overlapping") ? "DISTINCT " : "",
                                rowId.columns(),
                                check.number(),
                                found));
        merge.apply(input, clusters, chosen);

        results = new Results(options);
        results.keep(
                "fuzzy_groups",
                "%s, %s, score, policy_rule, similarities, contributions FROM %s"
                        .formatted(
                                Results.shown("key_in", options.masksKey()),
                                Results.shown("key_out", options.masksKey()),
                                found));
        results.describe(input, clusters.advice());
        results.count(clusters.statistics(), rulings);
    }

    @Override
    public List<String> record(long runId) {
        return results.record(runId);
    }
}
