package sluice.engine.files;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The settings of one check. Each is taken once, so that any which nothing understood is noticed. */
final class Options {
    private final Map<String, Item> left = new LinkedHashMap<>();

    Options(Map<String, Item> entries) {
        entries.forEach(this::add);
    }

    /** Brings the settings under a key up beside the others, where older files have them. */
    Options lift(String key) {
        take(key).ifPresent(nested -> nested.entries().forEach(this::add));
        return this;
    }

    private void add(String key, Item value) {
        if (!value.isNull() && left.put(key, value) != null) {
            throw new NotCarried(key + " is given twice");
        }
    }

    Optional<Item> take(String key) {
        return Optional.ofNullable(left.remove(key));
    }

    Item need(String key) {
        return take(key).orElseThrow(() -> new NotCarried("it has no " + key));
    }

    List<Item> list(String key) {
        List<Item> items = need(key).list();
        if (items.isEmpty()) {
            throw new NotCarried(key + " is empty");
        }
        return items;
    }

    Optional<String> text(String key) {
        return take(key).map(Item::text);
    }

    boolean flag(String key, boolean byDefault) {
        return take(key).map(Item::flag).orElse(byDefault);
    }

    /** Takes settings that do not bear on the verdict, and returns those that were there. */
    List<String> discard(String... keys) {
        return Stream.of(keys).filter(key -> take(key).isPresent()).toList();
    }

    /** Whether any text in the settings that are left, however deep, passes the test. */
    boolean anyMatch(Predicate<String> test) {
        return left.values().stream().anyMatch(value -> anyMatch(value.json(), test));
    }

    private static boolean anyMatch(JsonNode value, Predicate<String> test) {
        return test.test(value.asText()) || value.valueStream().anyMatch(part -> anyMatch(part, test));
    }

    void requireAllTaken() {
        if (!left.isEmpty()) {
            throw new NotCarried("it has " + String.join(" and ", left.keySet()) + ", which Sluice cannot translate");
        }
    }
}
