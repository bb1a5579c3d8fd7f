package sluice.engine.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.engine.EngineTest;
import sluice.engine.db.Session;
import sluice.engine.verdict.Tuning;
import sluice.metadata.Json;

/** These values are too long to be examples in a type's definition. */
class DeepJsonTest extends EngineTest {

    @ParameterizedTest
    @CsvSource({"Valid_JSON, as, object", "JSON_Keys, keys, id", "Castable, type, jsonb"})
    void failsTheRowThatWouldExhaustTheServersStack(String type, String parameter, String value) {
        ObjectNode example = Json.object();
        example.putObject("params").put("column", "payload").put(parameter, value);
        example.putArray("pass").addObject().put("payload", "{\"id\": [" + "{}, \"\\\"[[\", ".repeat(2000) + "1]}");
        example.putArray("fail").addObject().put("payload", "{\"id\": " + "[".repeat(100_000));
        try (Session session = Session.begin(engine.database())) {
            assertThat(new Examples(session, Tuning.DEFAULT).ofType(type, example))
                    .isEmpty();
        }
    }
}
