package sluice.engine.files;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** Finds the generic tests in a dbt properties file, such as schema.yml, and converts them. */
public final class DbtFile {
    private final Conversion conversion = new Conversion();
    private final DbtTables tables;

    /** A model, seed, snapshot or source table. Its name is worked out for each test, so that each is listed if that fails. */
    private record Resource(Item entry, Supplier<TableName> table, boolean enabled) {
        String name() {
            return entry.get("name").text();
        }
    }

    private DbtFile(DbtTables tables) {
        this.tables = tables;
    }

    public static Conversion convert(Path file, @Nullable String schema) {
        Item root = YamlReader.read(file);
        // Reading every value finds a repeated key wherever it is.
        root.json();
        return new DbtFile(new DbtTables(root, schema)).convert(root);
    }

    private Conversion convert(Item root) {
        if (Stream.concat(DbtTables.MODEL_SECTIONS.stream(), Stream.of("sources"))
                .noneMatch(root.entries()::containsKey)) {
            throw root.mistake("This is not a dbt properties file: it has no models, sources, seeds or snapshots.");
        }
        conversion.omitMisspelt(root, "models", "sources", "seeds", "snapshots");
        conversion.omitKeys(
                root,
                "the file",
                "only the generic tests of tables are converted",
                "unit_tests",
                "data_tests",
                "tests");
        for (String section : DbtTables.MODEL_SECTIONS) {
            root.list(section)
                    .forEach(model -> convert(new Resource(model, () -> tables.model(model), enabled(model))));
        }
        for (Item source : root.list("sources")) {
            conversion.omitMisspelt(source, "tables");
            omitOtherChecks(source, source.get("name").text());
            source.list("tables")
                    .forEach(table -> convert(new Resource(
                            table, () -> tables.source(source, table), enabled(source) && enabled(table))));
        }
        return conversion;
    }

    private boolean enabled(Item entry) {
        Optional<Item> enabled = DbtTables.config(entry, "enabled");
        if (enabled.filter(value -> DbtTables.hasJinja(value.text())).isPresent()) {
            conversion.omit(
                    enabled.get(),
                    "enabled of " + entry.get("name").text(),
                    "Jinja is not evaluated, so its rules are inactive");
            return false;
        }
        return enabled.map(Item::flag).orElse(true);
    }

    private void convert(Resource resource) {
        convertTests(resource, resource.entry(), Optional.empty());
        for (Item column : resource.entry().list("columns")) {
            // A versioned model's columns may be an include or exclude with no name.
            convertTests(resource, column, column.find("name").map(Item::text));
        }
    }

    private void omitOtherChecks(Item entry, String owner) {
        String reason = "only generic tests are converted";
        conversion.omitKeys(entry, owner, reason, "constraints", "freshness", "versions");
        entry.find("config").ifPresent(config -> conversion.omitKeys(config, owner, reason, "freshness"));
    }

    private void convertTests(Resource resource, Item parent, Optional<String> column) {
        String owner = resource.name() + column.map(name -> "." + name).orElse("");
        conversion.omitMisspelt(parent, "tests", "data_tests", "columns");
        omitOtherChecks(parent, owner);
        for (Item test : Stream.concat(parent.list("tests").stream(), parent.list("data_tests").stream())
                .toList()) {
            Map<String, Item> settings = new LinkedHashMap<>();
            String kind = unpack(test, settings);
            String subject = kind + " on " + owner;
            conversion.attempt(test, subject, () -> {
                Options options = new Options(settings).lift("arguments").lift("config");
                List<String> dropped = options.discard(
                        "tags", "meta", "store_failures", "store_failures_as", "schema", "database", "alias");
                Optional<String> description = options.text("description");
                if (options.anyMatch(DbtTables::hasJinja)) {
                    throw new NotCarried("it uses Jinja, which is not evaluated");
                }
                Optional<String> named = options.text("column_name").or(() -> column);
                String name = options.text("name")
                        .orElse(named.map(text -> text + ".").orElse("") + kind.replaceFirst(".*\\.", ""));
                TableName table = resource.table().get();
                Optional<String> sql = named.map(text -> parent.flag("quote") ? Quote.identifier(text) : text);
                Draft draft = new DbtCheck(tables, table, sql, options).convert(kind);
                description.filter(text -> !DbtTables.hasJinja(text)).ifPresent(text -> draft.set("description", text));
                if (!(options.flag("enabled", true) && resource.enabled())) {
                    draft.row().put("is_active", false);
                }
                options.requireAllTaken();
                conversion.add(table, name, draft);
                description
                        .filter(DbtTables::hasJinja)
                        .ifPresent(text -> conversion.omit(
                                test,
                                "description of " + subject,
                                "Jinja is not evaluated; the test itself is carried over"));
                dropped.forEach(key -> conversion.omit(
                        test, key + " of " + subject, "a rule has no such setting; the test itself is carried over"));
            });
        }
    }

    /** Returns which test it is. That is the whole entry, its only key, or its test_name. */
    private static String unpack(Item test, Map<String, Item> settings) {
        if (test.isScalar()) {
            return test.text();
        }
        Map<String, Item> entries = test.entries();
        Item kind = entries.remove("test_name");
        if (kind != null) {
            settings.putAll(entries);
            return kind.text();
        }
        if (entries.size() != 1) {
            throw test.mistake("A test has one key, its name, with its settings indented further below it.");
        }
        String name = entries.keySet().iterator().next();
        test.find(name).ifPresent(body -> settings.putAll(body.entries()));
        return name;
    }
}
