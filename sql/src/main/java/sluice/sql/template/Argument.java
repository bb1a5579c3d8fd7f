package sluice.sql.template;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sluice.sql.Value;

/**
 * Something a template can name.
 *
 * @param value what {{name}} writes, if anything
 * @param sections what {{#name}} repeats its body for; none makes it false
 * @param parts what {{name.part}} can name
 */
record Argument(@Nullable Value value, List<Argument> sections, Map<String, Supplier<Argument>> parts) {
    private static final Argument SCOPELESS = new Argument(null, List.of(), Map.of());

    /** An optional parameter that the rule does not give. Its parts are absent too. */
    static Argument absent() {
        return SCOPELESS;
    }

    static Argument of(Value value) {
        return of(value, Map.of());
    }

    static Argument of(Value value, Map<String, Supplier<Argument>> parts) {
        return new Argument(value, List.of(new Argument(value, List.of(), parts)), parts);
    }

    static Argument sql(String sql) {
        return of(Value.Sql.of(sql));
    }

    static Argument flag(boolean on) {
        Value value = Value.Sql.of(Boolean.toString(on));
        return on ? of(value) : new Argument(value, List.of(), Map.of());
    }

    /** Inside its section, each item also knows whether it is the last, for writing separators. */
    static Argument list(Value value, List<Argument> items, Map<String, Supplier<Argument>> parts) {
        List<Argument> sections = new ArrayList<>();
        for (Argument item : items) {
            boolean last = sections.size() == items.size() - 1;
            Map<String, Supplier<Argument>> itemParts = new HashMap<>(item.parts());
            itemParts.put("last", () -> flag(last));
            sections.add(new Argument(item.value(), item.sections(), itemParts));
        }
        return new Argument(value, sections, parts);
    }
}
