package sluice.engine.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OdcsFileTest extends FilesTest {

    private Conversion onCode(String check) {
        return OdcsFile.convert(file("""
                apiVersion: v3.1.0
                schema:
                  - name: orders
                    properties:
                      - {name: product, physicalName: code, quality: [{%s}]}
                """.formatted(check)), "stage");
    }

    private void load(Conversion conversion) {
        stage("n int, code text", "(1, 'A'), (2, 'A'), (3, ''), (4, NULL), (5, NULL), (6, 'N/A'), (7, 'NO'), (8, 'B')");
        apply(conversion.yaml());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            metric: nullValues, mustBe: 0 | 4 5
            metric: missingValues, arguments: {missingValues: [null, '', N/A]}, mustBeLessThan: 1 | 3 4 5 6
            metric: missingValues, arguments: {missingValues: ['']}, mustBe: 0.0, unit: percent | 3
            metric: invalidValues, arguments: {validValues: [A, NO]}, mustBeLessOrEqualTo: 0 | 3 6 8
            metric: invalidValues, arguments: {pattern: '^[A-Z]+$'}, mustBe: 0 | 3 6
            metric: duplicateValues, mustBe: 0 | 1 2
            type: library, rule: duplicateCount, mustBe: 0 | 1 2
            rule: validValues, validValues: [A, B] | 3 6 7
            """)
    void rejectsTheRowsThatBreakTheContract(String check, String failing) {
        load(onCode(check));
        publish();
        assertThat(String.join(" ", rejected("n"))).isEqualTo(failing);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            metric: nullValues, mustBeLessThan: 2 | held
            metric: nullValues, mustBeLessOrEqualTo: 2 | ``
            metric: nullValues, mustBeLessThan: 25, unit: percent, severity: warning | warned
            metric: nullValues, mustBeLessThan: 25.1, unit: percent | ``
            metric: invalidValues, arguments: {validValues: [A]}, mustBe: 4 | ``
            metric: rowCount, mustBeBetween: [7, 9] | ``
            metric: rowCount, mustBeBetween: [8, 9] | held
            metric: rowCount, mustNotBeBetween: [7, 9] | held
            metric: rowCount, mustBeGreaterThan: 1, mustNotBe: 8 | held
            type: sql, query: 'SELECT count("{property}") FROM {object}; -- filled', mustBe: 6 | ``
            type: sql, query: 'SELECT count(${property}) FROM ${object}', mustBeGreaterOrEqualTo: 7 | held
            type: sql, query: 'SELECT max(n) FROM {table} WHERE n > 9', mustBeLessThan: 7 | held
            type: sql, query: 'SELECT min(n) = 1 FROM {object}', mustBe: true | ``
            """)
    void holdsABatchOutsideItsLimits(String check, String outcome) {
        Conversion conversion = onCode(check);
        assertThat(conversion.size()).isOne();
        load(conversion);
        assertThat(String.join("", alarms()).replaceFirst(".* ", "")).isEqualTo(outcome);
        assertThat(flagged("dq_rule_id")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: text, description: Looks right | prose
            type: custom, engine: soda, implementation: x | written for soda
            rule: nullCheck | not one of the standard's metrics
            metric: nullValues | no operator
            metric: nullValues, mustBe: 0, mustBeLesThan: 3 | it has mustBeLesThan
            metric: nullValues, mustBe: 0, severity: medium | severity medium
            metric: duplicateValues, mustBeLessThan: 10 | how duplicates are counted
            metric: invalidValues, arguments: {pattern: '[A-Z]'}, mustBe: 0 | whole value
            metric: invalidValues, arguments: {validValues: ['{{run_id}}']}, mustBe: 0 | for a parameter
            type: sql, query: 'SELECT 1 FROM {server}.t', mustBe: 1 | a placeholder other than
            """)
    void listsWhatItCannotKeepTheMeaningOf(String check, String reason) {
        Conversion conversion = onCode(check);
        assertThat(conversion.size()).isZero();
        assertThat(omissions(conversion))
                .singleElement()
                .asString()
                .startsWith("5: ")
                .contains(reason);
    }

    @Test
    void carriesKeysAndListsTheRest() {
        Conversion conversion = OdcsFile.convert(file("""
                apiVersion: v3.0.2
                schema:
                  - name: Sales
                    physicalName: stage.orders
                    quality:
                      - {id: pair, metric: duplicateValues, arguments: {properties: [shop, ref]}, mustBe: 0, dimension: uq, schedule: daily}
                    properties:
                      - {name: shop, physicalName: shop_id, primaryKey: true}
                      - {name: line, primaryKey: true}
                      - {name: ref, unique: true, required: true, logicalTypeOptions: {maxLength: 3}}
                      - {name: address, properties: [{name: city, required: true}]}
                """), null);
        stage(
                "n int, shop_id int, line int, ref text",
                "(1, 1, 1, 'a'), (2, 1, 1, 'b'), (3, 2, NULL, 'c'), (4, 2, 1, NULL), (5, 3, 1, 'd'), (6, 3, 2, 'd'), (7, 1, 2, '')");
        apply(conversion.yaml());
        publish();

        assertThat(flagged("dq_rule_id"))
                .containsExactly(
                        "1 primaryKey",
                        "2 primaryKey",
                        "3 primaryKey",
                        "4 ref.required",
                        "5 pair,ref.unique",
                        "6 pair,ref.unique");
        assertThat(conversion.yaml()).contains("dimension: uniqueness");
        assertThat(omissions(conversion))
                .map(line -> line.replaceFirst(" of .*", ""))
                .containsExactly("6: schedule", "10: logicalTypeOptions", "11: required");
    }

    @Test
    void refusesOtherVersions() {
        assertThatThrownBy(() -> OdcsFile.convert(file("kind: DataContract\napiVersion: v2.2.2"), null))
                .hasMessageContaining("line 2: Sluice reads version 3");
    }
}
