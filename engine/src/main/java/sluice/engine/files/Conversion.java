package sluice.engine.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import sluice.metadata.Definitions;
import sluice.metadata.Json;
import sluice.sql.Placeholders;
import sluice.sql.Spelling;
import sluice.sql.TableName;

/** The rules made from another tool's file, and an account of what was left behind. */
public final class Conversion {
    /** By the name they would like, then by content, so that a check stated twice is one rule. */
    private final Map<String, Map<String, ObjectNode>> rules = new TreeMap<>();

    private final List<String> omissions = new ArrayList<>();

    Conversion() {}

    /** A rules file. Rules that would share an ID are told apart by their content, never by their order. */
    public String yaml() {
        ObjectNode file = Json.object();
        ArrayNode list = file.putArray(Definitions.RULES.label());
        rules.forEach((name, alike) -> alike.forEach((content, rule) -> list.addObject()
                .put(Definitions.RULES.key(), alike.size() == 1 ? name : name + "." + digest(content))
                .setAll(rule)));
        return YamlWriter.write(file);
    }

    public int size() {
        return rules.values().stream().mapToInt(Map::size).sum();
    }

    /** A line for each thing not carried over, with its place and the reason. */
    public List<String> omissions() {
        return List.copyOf(omissions);
    }

    void add(TableName table, String name, Draft draft) {
        ObjectNode rule =
                Json.object().put("stage_table_name", table.toString()).setAll(draft.row());
        if (!Placeholders.namesIn(rule.path("dq_rule") + " " + rule.path("rule_params"))
                .isEmpty()) {
            throw new NotCarried("Sluice would take its {{...}} for a parameter");
        }
        String id = (table + "." + name).replace("\"", "").replaceAll("[,\\s]+", "_");
        rules.computeIfAbsent(id, key -> new TreeMap<>()).put(rule.toString(), rule);
    }

    void attempt(Item source, String subject, Runnable conversion) {
        try {
            conversion.run();
        } catch (NotCarried reason) {
            omit(source, subject, String.valueOf(reason.getMessage()));
        }
    }

    void omit(Item source, String subject, String reason) {
        omissions.add(source.place() + ": " + subject + ": " + reason + ".");
    }

    /** Lists those of these keys that the entry has. */
    void omitKeys(Item entry, String owner, String reason, String... keys) {
        for (String key : keys) {
            entry.find(key).ifPresent(value -> omit(entry.key(key), key + " of " + owner, reason));
        }
    }

    /** Most keys in these formats are not about quality. One that is nearly such a key may hide checks. */
    void omitMisspelt(Item entry, String... keys) {
        List<String> known = List.of(keys);
        for (String key : entry.entries().keySet()) {
            if (!known.contains(key)) {
                known.stream()
                        .filter(name -> Spelling.distance(key, name) <= 2)
                        .findFirst()
                        .ifPresent(
                                name -> omit(entry.key(key), key, "this key is unknown, and may be meant as " + name));
            }
        }
    }

    private static String digest(String content) {
        return UUID.nameUUIDFromBytes(content.getBytes(UTF_8)).toString().substring(0, 8);
    }
}
