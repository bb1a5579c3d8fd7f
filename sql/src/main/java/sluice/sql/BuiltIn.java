package sluice.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The SQL functions and rule types that come with Sluice. They are found by folder, so adding one touches one file. */
public final class BuiltIn {
    private BuiltIn() {}

    /** Scripts that can be run again and again, in order. */
    public static List<String> functions() {
        return read("functions");
    }

    /** Each is an object with a key per column of dq.etl_dq_rule_type. */
    public static List<JsonNode> ruleTypes() {
        ObjectMapper yaml = new YAMLMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
        List<JsonNode> types = new ArrayList<>();
        for (String definition : read("types")) {
            try {
                types.add(yaml.readTree(definition));
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
        return types;
    }

    private static List<String> read(String folder) {
        try {
            Path code = Path.of(BuiltIn.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            try (FileSystem jar = Files.isDirectory(code) ? null : FileSystems.newFileSystem(code);
                    Stream<Path> files =
                            Files.list((jar == null ? code : jar.getPath("/")).resolve("sluice/sql/" + folder))) {
                List<String> texts = new ArrayList<>();
                for (Path file : files.sorted().toList()) {
                    texts.add(Files.readString(file));
                }
                return texts;
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("This build of Sluice is damaged", e);
        }
    }
}
