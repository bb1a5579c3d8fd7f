package sluice.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.authoring.TrialRequest.Draft;

/**
 * A rule and the SQL that someone would write in its place. Each YAML file in rule-types lists some, with the keys
 * dq_rule_type, rule_params, dq_rule, by_hand, and optionally variant and setup.
 *
 * @param name the type, and the variant where a type has several cases
 * @param setup SQL that is run, untimed, before the case at each size. Schema stage starts afresh for each size.
 * @param byHand a query with a row for each failing row, or for a batch rule one row if the batch fails
 */
record RuleCase(String name, Draft rule, @Nullable String setup, String byHand) {

    static Path folder() throws URISyntaxException {
        return Path.of(requireNonNull(RuleCase.class.getResource("rule-types")).toURI());
    }

    static List<RuleCase> all() throws IOException, URISyntaxException {
        ObjectMapper yaml = new YAMLMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
        List<RuleCase> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder())) {
            for (Path file : files.filter(path -> path.toString().endsWith(".yaml"))
                    .sorted()
                    .toList()) {
                yaml.readTree(file.toFile()).forEach(written -> cases.add(of(written)));
            }
        }
        return cases;
    }

    private static RuleCase of(JsonNode written) {
        String type = written.required("dq_rule_type").asText();
        return new RuleCase(
                written.has("variant") ? type + ", " + written.get("variant").asText() : type,
                new Draft(type, written.path("dq_rule").textValue(), written.withObjectProperty("rule_params")),
                written.path("setup").textValue(),
                written.required("by_hand").asText());
    }
}
