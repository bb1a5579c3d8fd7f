package sluice.testing;

import java.nio.file.Path;

/** Makes a labelled set the stage of a fuzzy rule with default settings, and scores what the latest run found. */
public record LabelledSets(Warehouse warehouse, Path folder) {
    private static final String LATEST = "run_id = (SELECT max(run_id) FROM dq.runs)";

    public void stageDeDupe(String set) {
        warehouse.reset();
        load("stage.orders", set, "records");
        load("stage.truth", set, "truth");
        addDeDupe();
    }

    /** Every column but id is matched. */
    public void addDeDupe() {
        warehouse.rule("FUZZY", "Fuzzy_De_Dupe", "{`key`: `id`, `columns`: " + columns() + "}");
    }

    public void stageLookup(String set, String truth, String moreParameters) {
        warehouse.reset();
        load("stage.reference", set, "left");
        load("stage.orders", set, "right");
        load("stage.truth", set, truth);
        addLookup(moreParameters);
    }

    public void addLookup(String moreParameters) {
        warehouse.rule(
                "FUZZY",
                "Fuzzy_Lookup",
                "{`key`: `id`, `columns`: %1$s, `ref_table`: `stage.reference`, `ref_key`: `id`, `ref_columns`: %1$s%2$s}"
                        .formatted(columns(), moreParameters));
    }

    /** Pairwise, against stage.truth (id, cluster). */
    public double deDupeF1() {
        return number("""
                WITH found AS (SELECT key_out, cluster FROM dq.fuzzy_groups JOIN stage.truth ON id::text = key_in WHERE %s)
                SELECT 2 * (SELECT sum(n * (n - 1)) FROM (SELECT count(*) AS n FROM found GROUP BY key_out, cluster) agreed)
                         / (SELECT sum(n * (n - 1)) FROM (SELECT count(*) AS n FROM found GROUP BY key_out
                                                          UNION ALL SELECT count(*) FROM stage.truth GROUP BY cluster) either)""".formatted(LATEST));
    }

    public double lookupF1() {
        return 2
                * right("left_id", "right_id")
                / (wanted() + number("SELECT count(*) FROM dq.fuzzy_matches WHERE " + LATEST));
    }

    /** The share of the labelled inputs whose match is right, against stage.truth (id_l, id_r). */
    public double topOne() {
        return right("id_l", "id_r") / wanted();
    }

    private double right(String reference, String input) {
        return number(
                "SELECT count(*) FROM dq.fuzzy_matches JOIN stage.truth ON (ref_key, key_in) = (%s::text, %s::text) WHERE %s"
                        .formatted(reference, input, LATEST));
    }

    private double wanted() {
        return number("SELECT count(*) FROM stage.truth");
    }

    private double number(String query) {
        warehouse.sql("ANALYZE dq.fuzzy_groups, dq.fuzzy_matches, stage.truth");
        return Double.parseDouble(warehouse.value(query));
    }

    private String columns() {
        return warehouse.value(
                "SELECT json_agg(attname ORDER BY attnum) FROM pg_attribute WHERE attrelid = 'stage.orders'::regclass AND attnum > 0 AND attname <> 'id'");
    }

    private void load(String table, String set, String file) {
        warehouse.psql().load(table, folder.resolve(set).resolve(file + ".csv"));
    }
}
