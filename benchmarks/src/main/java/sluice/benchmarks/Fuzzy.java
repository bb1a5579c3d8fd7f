package sluice.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sluice.engine.Engine;
import sluice.engine.db.Copy;
import sluice.engine.db.Session;
import sluice.testing.LabelledSets;
import sluice.testing.Warehouse;

/** Scores and times the fuzzy rules through the command, start-up included. Parts: public, people and names, or one set. */
public final class Fuzzy {
    private static final int TRIGRAM_SAMPLE = 500;

    private final Warehouse warehouse;
    private final LabelledSets sets;

    private Fuzzy(Warehouse warehouse) {
        this.warehouse = warehouse;
        this.sets = new LabelledSets(warehouse, Path.of("../shared/data"));
    }

    public static void main(String[] arguments) {
        try (Warehouse warehouse = new Warehouse()) {
            new Engine(warehouse.database().owner().dataSource()).init();
            Fuzzy benchmark = new Fuzzy(warehouse);
            for (String part : arguments.length == 0 ? List.of("public", "people", "names") : List.of(arguments)) {
                switch (part) {
                    case "public" -> benchmark.publicSets();
                    case "people" -> IntStream.of(100_000, 1_000_000).forEach(benchmark::people);
                    case "names" -> benchmark.names(1_000_000, 100_000);
                    default -> benchmark.deDupe(part);
                }
            }
        }
    }

    private double run() {
        return Timing.seconds(Timing.process(
                "./sluice",
                "run",
                "orders",
                "--db",
                warehouse.database().owner().url()));
    }

    private static void print(String what, double seconds, String measure, double score) {
        System.out.printf(Locale.ROOT, "%-58s %8.2f s  %s %.4f%n", what, seconds, measure, score);
    }

    private void deDupe(String set) {
        sets.stageDeDupe(set);
        print("de-dupe " + set, run(), "F1", sets.deDupeF1());
    }

    private void publicSets() {
        PublicSets.DE_DUPE.forEach(this::deDupe);
        for (String set : PublicSets.LOOKUP) {
            sets.stageLookup(set, "matches", "");
            print("lookup " + set, run(), "F1", sets.lookupF1());
        }
        List<String> names = new PublicSets(sets.folder()).autofjSets();
        double seconds = 0;
        double accuracy = 0;
        for (String set : names) {
            sets.stageLookup("autofj/" + set, "gt", ", `min_similarity`: 0");
            seconds += run();
            accuracy += sets.topOne();
        }
        print("lookup autofj, mean of " + names.size(), seconds / names.size(), "top-1", accuracy / names.size());
    }

    private void people(int size) {
        warehouse.reset();
        People.Labelled table = new People(1).table(size, 0.1, 0.2);
        fill("stage.orders", People.COLUMNS, size, table.rows()::get);
        fill("stage.truth", List.of("cluster"), size, row -> new String[] {Integer.toString(table.entities()[row])});
        sets.addDeDupe();
        print(String.format(Locale.ROOT, "de-dupe %,d people", size), run(), "F1", sets.deDupeF1());
    }

    private void names(int references, int inputs) {
        warehouse.reset();
        People people = new People(1);
        List<String> names = Stream.generate(people::person)
                .map(row -> row[0] + " " + row[1])
                .distinct()
                .limit(references)
                .toList();
        int step = references / inputs;
        List<String> misspelt = IntStream.range(0, inputs)
                .mapToObj(i -> people.misspell(names.get(i * step)))
                .toList();
        fill("stage.reference", List.of("name"), references, row -> new String[] {names.get(row)});
        fill("stage.orders", List.of("name"), inputs, row -> new String[] {misspelt.get(row)});
        warehouse.sql("CREATE TABLE stage.truth AS SELECT id * " + step + " AS id_l, id AS id_r FROM stage.orders");
        sets.addLookup(", `min_similarity`: 0");
        print(
                String.format(Locale.ROOT, "lookup %,d names in %,d, storing the index", inputs, references),
                run(),
                "top-1",
                sets.topOne());
        print("  reusing it", run(), "top-1", sets.topOne());

        warehouse.sql("DELETE FROM stage.truth WHERE id_r % " + inputs / TRIGRAM_SAMPLE
                + " <> 0; CREATE EXTENSION IF NOT EXISTS pg_trgm SCHEMA stage");
        double building = Timing.seconds(() ->
                warehouse.sql("CREATE INDEX ON stage.reference USING gist (name stage.gist_trgm_ops (siglen = 256))"));
        double sample = Timing.seconds(() -> warehouse.sql("""
                CREATE TABLE stage.nearest AS
                SELECT id_l = (SELECT id FROM stage.reference ORDER BY name OPERATOR(stage.<->) orders.name LIMIT 1) AS is_right
                FROM stage.truth JOIN stage.orders ON id = id_r"""));
        print(
                "  pg_trgm on one core, scaled up from " + TRIGRAM_SAMPLE + " of the names",
                sample * inputs / TRIGRAM_SAMPLE,
                "top-1",
                Double.parseDouble(warehouse.value("SELECT avg(is_right::int) FROM stage.nearest")));
        System.out.printf(
                Locale.ROOT,
                "  its index took %.2f s more; Sluice's top-1 on that sample is %.4f%n",
                building,
                sets.topOne());
    }

    private void fill(String table, List<String> columns, int size, IntFunction<String[]> values) {
        warehouse.sql("CREATE TABLE " + table + " (id integer, " + String.join(" text, ", columns) + " text)");
        try (Session session = Session.begin(warehouse.database().owner().dataSource())) {
            new Copy(session).in(table, size, (lines, row) -> {
                lines.add(row);
                Stream.of(values.apply(row)).forEach(lines::add);
                lines.end();
            });
            session.commit();
        }
        warehouse.sql("VACUUM ANALYZE " + table);
    }
}
