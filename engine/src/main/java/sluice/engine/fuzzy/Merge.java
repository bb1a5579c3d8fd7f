package sluice.engine.fuzzy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import sluice.engine.db.Copy;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.RowId;
import sluice.engine.plan.Stage;
import sluice.matching.Clusters;
import sluice.matching.Golden;
import sluice.sql.Cell;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/** What a de-dupe writes into the output rows: each member's group, and each survivor's golden values. */
record Merge(Options options, Optional<String> groupColumn, Map<Cell, Golden> golden) {
    static Merge of(Options options) {
        Procedure.Context context = options.context();
        Optional<String> group = context.arguments()
                .get("group_column")
                .map(name -> context.stage().outputName(name.asText()));
        Map<Cell, Golden> golden = new LinkedHashMap<>();
        context.arguments().get("golden").ifPresent(json -> {
            if (!json.isObject() || json.isEmpty()) {
                throw new Mistake(
                        "Parameter golden must give a method for each column, as in {\"phone\": \"most_frequent\"}.");
            }
            json.properties()
                    .forEach(entry -> golden.put(
                            context.arguments().cell(context.stage().table().column(entry.getKey())),
                            Policies.choice(Golden.class, entry.getValue(), "In golden, " + entry.getKey())));
        });
        Merge merge = new Merge(options, group, golden);
        merge.requireSense();
        return merge;
    }

    private void requireSense() {
        if (options.flag("overlapping") && !(golden.isEmpty() && groupColumn.isEmpty())) {
            throw new Mistake(
                    "With overlapping, a row may be in several groups, so the rule takes no group_column or golden.");
        }
        if (!golden.isEmpty() && !options.context().rule().rejects()) {
            throw new Mistake("A warn rule only groups, so it takes no golden. Set its severity to reject.");
        }
        if (golden.containsKey(options.key())) {
            throw new Mistake(
                    "A survivor keeps its key. Take " + options.key().column().name() + " out of golden.");
        }
        groupColumn.ifPresent(name -> {
            if (Stream.of(List.of(options.key()), options.columns(), cells())
                    .flatMap(List::stream)
                    .anyMatch(cell -> cell.column().name().equals(name))) {
                throw new Mistake(
                        "group_column would overwrite " + name + ", which the rule reads. Choose another name.");
            }
            if (options.masksKey()) {
                throw new Mistake("group_column would hold the key, which is a sensitive column. Choose another key.");
            }
        });
    }

    List<Cell> cells() {
        return List.copyOf(golden.keySet());
    }

    /** Each row starts as a group of its own. A golden column is listed so that its source value is kept for the rejects. */
    Optional<Layer> layer() {
        Map<String, String> columns = new LinkedHashMap<>();
        golden.keySet().forEach(cell -> columns.put(cell.column().name(), cell.sql()));
        groupColumn.ifPresent(name -> columns.put(name, options.key().sql()));
        return columns.isEmpty() ? Optional.empty() : Optional.of(new Layer("", columns, null));
    }

    void apply(Input input, Clusters clusters, int[] survivors) {
        groupColumn.ifPresent(name -> copyValues("group", name, clusters.count(), (lines, cluster) -> {
            for (int member : clusters.members(cluster)) {
                give(lines, input, survivors[cluster], member);
            }
        }));
        List<Cell> cells = cells();
        golden.forEach((cell, method) -> {
            int column = cells.indexOf(cell);
            copyValues("golden" + column, cell.column().name(), clusters.count(), (lines, cluster) -> {
                int donor = method.donor(
                        input.others(),
                        column,
                        clusters.members(cluster),
                        survivors[cluster],
                        row -> !input.marked().get(row));
                give(lines, input, donor, survivors[cluster]);
            });
        });
    }

    private static void give(Copy.Lines lines, Input input, int donor, int taker) {
        if (donor != taker && !input.published().get(taker)) {
            lines.raw(input.address(taker)).raw(input.address(donor)).end();
        }
    }

    /** Values go from row to row inside the server, so that no type loses anything by being text on the way. */
    private void copyValues(String purpose, String column, int count, ObjIntConsumer<Copy.Lines> pairs) {
        Stage stage = options.context().stage();
        RowId rowId = stage.rowId();
        String table = options.temporary(
                purpose, rowId.definition() + ", " + rowId.definition().replace("dq_", "from_"));
        new Copy(options.session()).in(table, count, pairs);
        options.session()
                .with(
                        "enable_nestloop",
                        "off",
                        () -> options.session()
                                .execute(
                                        "UPDATE %1$s AS dq_taker SET %2$s = dq_donor.%2$s FROM %3$s AS dq_pair, %1$s AS dq_donor WHERE %4$s AND (%5$s) = (%6$s)"
                                                .formatted(
                                                        stage.source().sql(),
                                                        Quote.identifier(column),
                                                        table,
                                                        rowId.joins("dq_taker", "dq_pair"),
                                                        rowId.of("dq_donor"),
                                                        rowId.columns().replace("dq_", "dq_pair.from_"))));
    }
}
