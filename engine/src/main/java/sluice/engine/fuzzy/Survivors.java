package sluice.engine.fuzzy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import sluice.engine.db.Copy;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.RowId;
import sluice.engine.plan.Scope;
import sluice.engine.plan.SortKey;
import sluice.engine.verdict.Workspace;
import sluice.matching.Clusters;
import sluice.matching.Survivorship;
import sluice.sql.Mistake;
import sluice.sql.SqlText;
import sluice.sql.template.Arguments;

/** Chooses the row that stands for each group. */
record Survivors(Options options, Survivorship.By method, List<SortKey> order, boolean preferPassing) {
    private static final long UNRANKED = Long.MAX_VALUE;

    static Survivors of(Options options) {
        Procedure.Context context = options.context();
        Arguments arguments = context.arguments();
        Optional<JsonNode> method = arguments.get("survivor");
        List<SortKey> order = arguments
                .get("order_by")
                .map(text -> context.placeholders()
                        .fill(SqlText.parse("order_by", text.asText()))
                        .unqualifyingColumns(context.stage().name()))
                .map(text -> SortKey.all(text, context.stage().table(), arguments::cell))
                .orElse(List.of());
        if (method.isPresent() && !order.isEmpty()) {
            throw new Mistake("Give survivor or order_by, not both.");
        }
        return new Survivors(
                options,
                method.map(name -> Policies.choice(Survivorship.By.class, name, "survivor"))
                        .orElse(Survivorship.By.PIVOT),
                order,
                arguments.get("prefer_passing").map(JsonNode::asBoolean).orElse(order.isEmpty()));
    }

    /** @param raised gets the rows for which order_by raises. They have broken the rule already. */
    int[] choose(Check check, Input input, Clusters clusters, BitSet raised) {
        Survivorship survivorship = order.isEmpty() ? method : ranked(check, input, clusters, raised);
        int[] chosen = survivorship.survivors(
                clusters,
                row -> !raised.get(row) && !(preferPassing && input.marked().get(row)));
        if (!input.published().isEmpty()) {
            int[] published = survivorship.survivors(clusters, input.published()::get);
            Arrays.setAll(chosen, i -> input.published().get(published[i]) ? published[i] : chosen[i]);
        }
        return chosen;
    }

    /** Only members are ranked, since a row with no duplicate never needs ordering. */
    private Survivorship ranked(Check check, Input input, Clusters clusters, BitSet raised) {
        Session session = options.session();
        Workspace workspace = options.context().workspace();
        Scope rows = check.scope();
        RowId rowId = rows.stage().rowId();
        IntStream.range(0, clusters.count())
                .flatMap(cluster -> IntStream.of(clusters.members(cluster)))
                .forEach(raised::set);
        int[] members = raised.stream().toArray();
        String table = options.temporary("members", rowId.definition() + ", dq_number integer");
        new Copy(session)
                .in(
                        table,
                        members.length,
                        (lines, i) -> lines.raw(input.address(members[i]))
                                .add(members[i])
                                .end());

        long[] ranks = new long[input.size()];
        Arrays.fill(ranks, UNRANKED);
        Consumer<String> rank = filter -> new Copy(session)
                .out(
                        "%sSELECT dq_number, rank() OVER (ORDER BY %s) FROM %s JOIN %s AS dq_member ON %s WHERE %s"
                                .formatted(
                                        rows.prefix(),
                                        order.stream().map(SortKey::sql).collect(joining(", ")),
                                        rows.from(),
                                        table,
                                        rowId.joins(rows.alias(), "dq_member"),
                                        filter),
                        2,
                        row -> {
                            int member = Integer.parseInt(requireNonNull(row[0]));
                            ranks[member] = Long.parseLong(requireNonNull(row[1]));
                            raised.clear(member);
                        });
        session.attempt(() -> rank.accept("true")).ifPresent(error -> {
            if (!error.isDataError()) {
                throw error;
            }
            workspace.collectRaising(
                    check, order, "(%s) IN (SELECT %s FROM %s)".formatted(rows.rowId(), rowId.columns(), table));
            rank.accept("NOT " + workspace.isHit(rows, "dq_hit.rule = " + check.number()));
        });
        return new Survivorship.Ranked(row -> ranks[row]);
    }
}
