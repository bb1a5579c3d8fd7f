package sluice.engine.files;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.StringWriter;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** Writes YAML that reads back as the same values, and that survives editors and Git's line-ending conversion. */
final class YamlWriter {
    private static final Resolver RESOLVER = new Resolver();
    /** What a reader would normalise, an editor would trim, or a reviewer could not see. */
    private static final Pattern FRAGILE =
            Pattern.compile("[\\p{C}\\p{Z}&&[^ \\n\\t]]|[ \\t](\\n|\\z)|\\A\\s|\\n\\n\\z");

    private final String tab;

    private final int mostOnOneLine;

    private YamlWriter(String tab, int mostOnOneLine) {
        this.mostOnOneLine = mostOnOneLine;
        this.tab = tab;
    }

    static String write(JsonNode value) {
        return write(value, 8);
    }

    /** @param mostOnOneLine a longer list takes a line for each item */
    static String write(JsonNode value, int mostOnOneLine) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        StringWriter text = new StringWriter();
        // YAML allows tabs in a block but the emitter does not, so an unused private character stands in for them.
        String content = value.toString();
        String tab = IntStream.rangeClosed(0xE000, 0xF8FF)
                .mapToObj(Character::toString)
                .filter(unused -> !content.contains(unused))
                .findFirst()
                .orElse("\t");
        new Yaml(options).serialize(new YamlWriter(tab, mostOnOneLine).node(value), text);
        return text.toString().replace(tab, "\t");
    }

    private Node node(JsonNode value) {
        if (value.isObject()) {
            return new MappingNode(
                    Tag.MAP,
                    value.propertyStream()
                            .map(entry -> new NodeTuple(string(entry.getKey()), node(entry.getValue())))
                            .toList(),
                    FlowStyle.BLOCK);
        }
        if (value.isArray()) {
            boolean oneLine =
                    value.size() <= mostOnOneLine && value.valueStream().allMatch(JsonNode::isValueNode);
            return new SequenceNode(
                    Tag.SEQ, value.valueStream().map(this::node).toList(), oneLine ? FlowStyle.FLOW : FlowStyle.BLOCK);
        }
        if (value.isTextual()) {
            return string(value.asText());
        }
        String text = value.isNumber() ? value.decimalValue().toPlainString() : value.asText();
        return new ScalarNode(RESOLVER.resolve(NodeId.scalar, text, true), text, null, null, ScalarStyle.PLAIN);
    }

    /** The emitter falls back on quotes where plain text would read as something else. */
    private Node string(String text) {
        if (FRAGILE.matcher(text).find()) {
            return new ScalarNode(Tag.STR, text, null, null, ScalarStyle.DOUBLE_QUOTED);
        }
        return text.contains("\n")
                ? new ScalarNode(Tag.STR, text.replace("\t", tab), null, null, ScalarStyle.LITERAL)
                : new ScalarNode(Tag.STR, text, null, null, ScalarStyle.PLAIN);
    }
}
