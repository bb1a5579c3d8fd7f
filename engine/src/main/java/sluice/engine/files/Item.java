package sluice.engine.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import sluice.metadata.Json;
import sluice.sql.Mistake;

/** A value in a YAML file, which knows where it stands. Only JSON's numbers and booleans count, so NO and 007 are text. */
record Item(Path file, Node node) {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]{1,5})?");

    Item {
        if (node.isTwoStepsConstruction()) {
            throw new Mistake(place(file, node.getStartMark().getLine() + 1L) + ": This anchor contains itself.");
        }
    }

    static String place(Path file, long line) {
        return file + ", line " + line;
    }

    String place() {
        return place(file, node.getStartMark().getLine() + 1L);
    }

    Mistake mistake(String message) {
        return new Mistake(message).in(place());
    }

    boolean isNull() {
        return node.getTag().equals(Tag.NULL);
    }

    boolean isScalar() {
        return node instanceof ScalarNode;
    }

    /** Whether YAML 1.1 takes it for text, as it does anything in quotes. */
    boolean isString() {
        return node.getTag().equals(Tag.STR);
    }

    /** As it is written, so that 1.10 stays 1.10. */
    String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw mistake("Expected a single value here. Put text that starts with { or [ in quotes.");
    }

    boolean flag() {
        if (!text().matches("(?i)true|yes|on|false|no|off")) {
            throw mistake("Expected true or false here, not " + text() + ".");
        }
        return text().matches("(?i)true|yes|on");
    }

    List<Item> list() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Item(file, item))
                    .toList();
        }
        throw mistake("Expected a list here, with a dash before each item.");
    }

    /** Merge keys are resolved here, since the parser's own merging never ends on an anchor that merges itself. */
    Map<String, Item> entries() {
        if (!(node instanceof MappingNode mapping)) {
            throw mistake("Expected keys and values here, as in name: value.");
        }
        Map<String, Item> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            Item key = new Item(file, entry.getKeyNode());
            if (entries.put(key.text(), new Item(file, entry.getValueNode())) != null) {
                throw key.mistake("The key " + key.text() + " is given twice. Remove one.");
            }
        }
        if (entries.containsKey("<<") && key("<<").node().getTag().equals(Tag.MERGE)) {
            Item merged = Objects.requireNonNull(entries.remove("<<"));
            List<Item> sources = merged.node() instanceof SequenceNode ? merged.list() : List.of(merged);
            sources.forEach(source -> source.entries().forEach(entries::putIfAbsent));
        }
        return entries;
    }

    /** The key itself, since a list or a block begins on a later line than its key. */
    Item key(String name) {
        return ((MappingNode) node)
                .getValue().stream()
                        .map(entry -> new Item(file, entry.getKeyNode()))
                        .filter(key -> key.text().equals(name))
                        .findFirst()
                        .orElse(this);
    }

    Optional<Item> find(String key) {
        return Optional.ofNullable(entries().get(key)).filter(value -> !value.isNull());
    }

    Item get(String key) {
        return find(key).orElseThrow(() -> mistake("This entry has no " + key + "."));
    }

    List<Item> list(String key) {
        return find(key).map(Item::list).orElse(List.of());
    }

    boolean flag(String key) {
        return find(key).map(Item::flag).orElse(false);
    }

    JsonNode json() {
        if (node instanceof ScalarNode scalar) {
            boolean typed = scalar.isPlain() && !isString();
            if (isNull()) {
                return NullNode.getInstance();
            } else if (typed && text().matches("(?i)true|false")) {
                return BooleanNode.valueOf(flag());
            }
            return typed && NUMBER.matcher(text()).matches()
                    ? new DecimalNode(new BigDecimal(text()))
                    : new TextNode(text());
        }
        if (node instanceof SequenceNode) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(list().stream().map(Item::json).toList());
        }
        ObjectNode object = Json.object();
        entries().forEach((key, value) -> object.set(key, value.json()));
        return object;
    }
}
