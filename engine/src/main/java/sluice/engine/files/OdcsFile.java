package sluice.engine.files;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sluice.metadata.Json;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** Converts what an Open Data Contract Standard file, version 3, says about the quality of its tables. */
public final class OdcsFile {
    private static final String ELSEWHERE = "only quality, required, unique and primaryKey are converted";

    private final Conversion conversion;
    private final Item object;
    private final TableName table;

    private OdcsFile(Conversion conversion, Item object, @Nullable String schema) {
        this.conversion = conversion;
        this.object = object;
        List<String> parts = List.of(physicalName(object).split("\\.", -1));
        String home = schema == null && parts.size() > 1 ? parts.get(parts.size() - 2) : schema;
        this.table = new TableName(home, parts.get(parts.size() - 1));
    }

    public static Conversion convert(Path file, @Nullable String schema) {
        Item root = YamlReader.read(file);
        // Reading every value finds a repeated key wherever it is.
        root.json();
        Item version = root.find("apiVersion")
                .orElseThrow(
                        () -> root.mistake("This is not an Open Data Contract Standard file: it has no apiVersion."));
        if (!version.text().matches("v?3\\..*")) {
            throw version.mistake(
                    "Sluice reads version 3 of the Open Data Contract Standard, not " + version.text() + ".");
        }
        Conversion conversion = new Conversion();
        conversion.omitMisspelt(root, "schema");
        conversion.omitKeys(root, "the contract", "it belongs to no table", "quality");
        conversion.omitKeys(root, "the contract", ELSEWHERE, "slaProperties");
        root.list("schema").forEach(object -> new OdcsFile(conversion, object, schema).convert());
        return conversion;
    }

    static String physicalName(Item element) {
        return element.find("physicalName").orElseGet(() -> element.get("name")).text();
    }

    static String column(Item property) {
        return Quote.identifier(physicalName(property));
    }

    private void convert() {
        quality(object, Optional.empty());
        List<Item> properties = object.list("properties");
        for (Item property : properties) {
            String name = physicalName(property);
            conversion.attempt(property, owner(Optional.of(property)), () -> {
                if (property.flag("required")) {
                    conversion.add(table, name + ".required", Draft.notNull(column(property)));
                }
                if (property.flag("unique")) {
                    conversion.add(
                            table,
                            name + ".unique",
                            Draft.repeated(table, List.of(column(property)), false, Optional.empty()));
                }
            });
            quality(property, Optional.of(property));
            omitNested(property, owner(Optional.of(property)));
        }
        List<String> key = properties.stream()
                .filter(property -> property.flag("primaryKey"))
                .map(OdcsFile::physicalName)
                .toList();
        if (!key.isEmpty()) {
            Draft draft = Draft.builtIn("Primary_Key", Json.object().set("columns", Draft.array(key)));
            conversion.attempt(object, "the primary key of " + table, () -> conversion.add(table, "primaryKey", draft));
        }
    }

    private String owner(Optional<Item> property) {
        return table.table() + property.map(item -> "." + physicalName(item)).orElse("");
    }

    private void quality(Item element, Optional<Item> property) {
        conversion.omitMisspelt(element, "quality", "properties", "required", "unique", "primaryKey");
        conversion.omitKeys(element, owner(property), ELSEWHERE, "logicalTypeOptions", "relationships");
        for (Item entry : element.list("quality")) {
            String kind = entry.find("metric")
                    .or(() -> entry.find("rule"))
                    .or(() -> entry.find("type"))
                    .map(Item::text)
                    .orElse("quality");
            String subject = kind + " on " + owner(property);
            conversion.attempt(entry, subject, () -> {
                Options options = new Options(entry.entries()).lift("arguments");
                Optional<String> title = options.text("name");
                String name = options.text("id")
                        .orElse(property.map(item -> physicalName(item) + ".").orElse("") + title.orElse(kind));
                List<String> dropped = options.discard(
                        "tags",
                        "method",
                        "businessImpact",
                        "customProperties",
                        "authoritativeDefinitions",
                        "scheduler",
                        "schedule");
                Draft draft = new OdcsCheck(table, object, property, options).convert();
                options.text("description").or(() -> title).ifPresent(text -> draft.set("description", text));
                options.requireAllTaken();
                conversion.add(table, name, draft);
                dropped.forEach(key -> conversion.omit(
                        entry.key(key),
                        key + " of " + subject,
                        "a rule has no such setting; the check itself is carried over"));
            });
        }
    }

    private void omitNested(Item parent, String owner) {
        parent.find("items").ifPresent(items -> omitChecks(items, owner + "[]"));
        parent.list("properties").forEach(child -> omitChecks(child, owner + "." + physicalName(child)));
    }

    private void omitChecks(Item nested, String owner) {
        String reason = "it is inside a column, and rules are made for whole columns";
        conversion.omitKeys(nested, owner, reason, "quality", "logicalTypeOptions");
        conversion.omitKeys(
                nested,
                owner,
                reason,
                List.of("required", "unique", "primaryKey").stream()
                        .filter(nested::flag)
                        .toArray(String[]::new));
        omitNested(nested, owner);
    }
}
