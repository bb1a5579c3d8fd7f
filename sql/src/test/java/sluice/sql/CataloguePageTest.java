package sluice.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CataloguePageTest {
    private static final Path PAGE = Path.of("../docs/catalogue.md");

    @Test
    void pageSaysWhatTheDefinitionsSay() throws IOException {
        String generated = new CataloguePage(BuiltIn.ruleTypes()).markdown();
        if (System.getProperty("sluice.rewrite") != null) {
            Files.writeString(PAGE, generated);
        }
        assertThat(PAGE)
                .as("To rewrite the page: %s", CataloguePage.COMMAND)
                .usingCharset("UTF-8")
                .hasContent(generated);
    }
}
