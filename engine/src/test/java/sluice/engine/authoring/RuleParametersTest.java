package sluice.engine.authoring;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.engine.EngineTest;
import sluice.engine.db.Session;
import sluice.engine.verdict.Tuning;
import sluice.metadata.Json;

/** Parameters that would reject every row, or none, are mistakes. The table is empty, so no row can be what finds them. */
class RuleParametersTest extends EngineTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Castable         | "column": "a", "type": "integr"                         | integr
            Castable         | "column": "a", "type": "integr", "allow_special": true  | integr
            Postal_Code      | "column": "a", "country": "UK"                          | country UK are not known
            Compare_Columns  | "column": "a", "operator": "<", "other_column": "b"     | Parameter as is missing
            Date_Order       | "columns": ["a"]                                        | at least two columns
            Age              | "column": "a", "min": "9 years", "max": "1 year"        | lower bound
            Pattern_Absent   | "column": "a", "pattern": "("                           | regular expression
            Fuzzy_Match_List | "column": "a", "values": ["x"], "min_similarity": 80    | at most 1, not 80
            Length           | "column": "a", "max": -1                                | at least 0, not -1
            """)
    void isRefusedBeforeAnyRowIsRead(String type, String parameters, String message) {
        JsonNode example =
                Json.parse("{\"types\": {\"a\": \"text\", \"b\": \"text\"}, \"params\": {" + parameters + "}}");
        try (Session session = Session.begin(engine.database())) {
            assertThatThrownBy(() -> new Examples(session, Tuning.DEFAULT).ofType(type, example))
                    .hasMessageContaining(message);
        }
    }
}
