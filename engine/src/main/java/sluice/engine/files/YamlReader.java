package sluice.engine.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.UnicodeReader;
import sluice.sql.Mistake;

/** Reads a file of one YAML document, with its anchors resolved. */
final class YamlReader {
    private YamlReader() {}

    static Item read(Path file) {
        String text = text(file);
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setMaxAliasesForCollections(100_000);
        options.setNestingDepthLimit(500);
        try {
            Node root = new Yaml(options).compose(new StringReader(text));
            if (root == null) {
                throw new Mistake(file + " is empty.");
            }
            return new Item(file, root);
        } catch (MarkedYAMLException e) {
            int line = e.getProblemMark().getLine() + 1;
            String context = e.getContext() == null ? "" : e.getContext();
            if (e.getContextMark() != null && e.getContextMark().getLine() + 1 != line) {
                context += " from line " + (e.getContextMark().getLine() + 1);
            }
            throw new Mistake(Item.place(file, line) + ": This is not valid YAML: "
                    + (context.isEmpty() ? "" : context + ", ") + e.getProblem());
        } catch (ReaderException e) {
            throw new Mistake("%s: YAML does not allow the character U+%04X. Remove it, or save the file as UTF-8."
                    .formatted(placeOf(file, text, e.getCodePoint()), e.getCodePoint()));
        } catch (YAMLException e) {
            throw new Mistake(file + " cannot be read as YAML: " + Objects.toString(e.getMessage()));
        }
    }

    private static String text(Path file) {
        byte[] bytes = {};
        try {
            bytes = Files.readAllBytes(file);
            StringWriter text = new StringWriter();
            try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
                reader.transferTo(text);
            }
            return text.toString();
        } catch (CharacterCodingException e) {
            throw new Mistake(
                    placeOf(file, new String(bytes, UTF_8), 0xFFFD) + ": This is not UTF-8. Save the file as UTF-8.");
        } catch (IOException e) {
            throw new Mistake(
                    Files.exists(file) ? file + " is not a file that can be read." : "There is no file " + file + ".");
        }
    }

    private static String placeOf(Path file, String text, int codePoint) {
        return Item.place(
                file, text.substring(0, text.indexOf(codePoint) + 1).lines().count());
    }
}
