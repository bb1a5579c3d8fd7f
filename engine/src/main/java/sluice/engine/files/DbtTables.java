package sluice.engine.files;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sluice.sql.Quote;
import sluice.sql.TableName;

/**
 * Works out which tables a dbt file's models and sources are.
 *
 * @param schema where the user says that they all are
 */
record DbtTables(Item root, @Nullable String schema) {
    static final List<String> MODEL_SECTIONS = List.of("models", "seeds", "snapshots");

    private static final String NAME = "\\s*['\"]([^'\"]+)['\"]\\s*";
    private static final Pattern REF = Pattern.compile("ref\\s*\\(" + NAME + "\\)");
    private static final Pattern SOURCE = Pattern.compile("source\\s*\\(" + NAME + "," + NAME + "\\)");

    static Optional<Item> config(Item entry, String key) {
        return entry.find("config").flatMap(config -> config.find(key));
    }

    static boolean hasJinja(String text) {
        return text.contains("{{") || text.contains("{%") || text.contains("{#");
    }

    /** On PostgreSQL, dbt quotes the names of tables, so their letter case stands. */
    TableName model(Item model) {
        if (model.find("versions").isPresent()) {
            throw new NotCarried("model " + model.get("name").text() + " has versions, each with a table of its own");
        }
        return new TableName(schema, literal(config(model, "alias").orElse(model.get("name"))));
    }

    TableName source(Item source, Item table) {
        String home = schema != null
                ? schema
                : quoted(source, table, "schema", source.find("schema").orElse(source.get("name")));
        return new TableName(
                home,
                quoted(source, table, "identifier", table.find("identifier").orElse(table.get("name"))));
    }

    /** The table behind a call of ref or source. */
    TableName called(String call) {
        Matcher ref = REF.matcher(call.strip());
        if (ref.matches()) {
            return MODEL_SECTIONS.stream()
                    .flatMap(section -> named(root, section, ref.group(1)).stream())
                    .findFirst()
                    .map(this::model)
                    .orElse(new TableName(schema, ref.group(1)));
        }
        Matcher source = SOURCE.matcher(call.strip());
        if (!source.matches()) {
            throw new NotCarried(call + " is not a plain ref('model') or source('source', 'table')");
        }
        return named(root, "sources", source.group(1))
                .flatMap(found -> named(found, "tables", source.group(2)).map(table -> source(found, table)))
                .orElseThrow(() -> new NotCarried(call + " is not declared in this file, so its table is unknown"));
    }

    private static Optional<Item> named(Item parent, String section, String name) {
        return parent.list(section).stream()
                .filter(item -> item.get("name").text().equals(name))
                .findFirst();
    }

    private static String quoted(Item source, Item table, String part, Item name) {
        boolean quoted = List.of(table, source).stream()
                .flatMap(entry -> entry.find("quoting").flatMap(quoting -> quoting.find(part)).stream())
                .findFirst()
                .map(Item::flag)
                .orElse(true);
        return Draft.nameOf(quoted ? Quote.identifier(literal(name)) : literal(name))
                .orElseThrow(() -> new NotCarried(name.text() + " is not a name"));
    }

    private static String literal(Item name) {
        if (hasJinja(name.text())) {
            throw new NotCarried(
                    "its table or schema is named by Jinja, which is not evaluated; --schema gives a schema");
        }
        return name.text();
    }
}
