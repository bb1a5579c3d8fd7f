package sluice.engine.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DbtFileTest extends FilesTest {

    private Conversion convert(String yaml) {
        return DbtFile.convert(file(yaml), "stage");
    }

    private Conversion onColumn(String column, String tests) {
        return convert("models:\n- name: orders\n  columns:\n  - name: %s\n    data_tests: [%s]"
                .formatted(column, tests.replace("~", "dbt_expectations.expect_")));
    }

    private void load(Conversion conversion) {
        stage(
                "n int, code text, qty int",
                "(1, 'A', 1), (2, 'A', 5), (3, '', 10), (4, NULL, NULL), (5, NULL, NULL), (6, 'b''c', 5), (7, '', 0), (8, ' ', NULL)");
        sql(
                "CREATE TABLE stage.codes AS SELECT * FROM (VALUES ('A', true), ('b''c', false), (NULL, true)) v (id, live)");
        job("allow_empty = true");
        assertThat(conversion.omissions()).isEmpty();
        apply(conversion.yaml());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            code | not_null | 4 5
            CODE | unique | 1 2 3 7
            code | unique: {config: {where: "qty > 0 -- sold"}} | 1 2
            code | accepted_values: {arguments: {values: [A, "b''c"]}} | 3 7 8
            qty  | accepted_values: {values: [1, 2 + 3], quote: false} | 3 7
            code | relationships: {to: "ref('codes')", field: id} | 3 7 8
            code | dbt_utils.relationships_where: {to: "ref('codes')", field: id, to_condition: live, from_condition: n > 3} | 6 7 8
            code | dbt_utils.not_accepted_values: {values: [A]} | 1 2
            code | dbt_utils.not_empty_string | 3 7 8
            code | dbt_utils.unique_combination_of_columns: {combination_of_columns: [code, qty]} | 4 5
            qty  | dbt_utils.accepted_range: {min_value: 1, max_value: 5} | 3 7
            qty  | dbt_utils.accepted_range: {min_value: 1, max_value: 10, inclusive: no} | 1 3 7
            qty  | dbt_utils.accepted_range: {max_value: n} | 2 3
            qty  | dbt_utils.expression_is_true: {expression: "> 1"} | 1 7
            qty + n | {test_name: not_null, name: total, where: n < 8} | 4 5
            code | ~column_values_to_be_in_set: {value_set: [A, ""]} | 4 5 6 8
            code | ~column_values_to_not_be_in_set: {value_set: [A], row_condition: n > 1} | 2
            code | ~column_values_to_match_regex: {regex: "[ac]", flags: i} | 3 4 5 7 8
            code | ~column_values_to_not_match_regex: {regex: c} | 6
            code | ~column_value_lengths_to_be_between: {min_value: 1, max_value: 2} | 3 6 7
            code | ~column_value_lengths_to_be_between: {max_value: 1, strictly: true} | 1 2 6 8
            qty  | dbt_utils.not_accepted_values: {values: [2 + 3], quote: false} | 2 6
            code | ~column_value_lengths_to_equal: {value: 1} | 3 6 7
            qty  | ~column_values_to_be_between: {min_value: 0, strictly: true} | 7
            qty  | ~column_values_to_be_null: {row_condition: n > 5} | 6 7
            qty  | ~compound_columns_to_be_unique: {column_list: [code, n % 2]} | 3 7
            qty  | ~column_pair_values_A_to_be_greater_than_B: {column_A: qty, column_B: n, or_equal: true} | 6 7
            """)
    void rejectsTheRowsThatFailInDbt(String column, String test, String failing) {
        load(onColumn(column, test));
        publish();
        assertThat(String.join(" ", rejected("n"))).isEqualTo(failing);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            not_null: {config: {error_if: ">2"}} | held
            not_null: {config: {error_if: ">3"}} | warned
            not_null: {config: {error_if: ">= 3"}} | held
            not_null: {config: {error_if: ">9", warn_if: ">3"}} | ``
            not_null: {severity: WARN, error_if: ">1"} | warned
            dbt_utils.at_least_one: {where: n = 4} | held
            dbt_utils.at_least_one | ``
            dbt_utils.not_constant: {where: qty = 5, severity: warn} | warned
            dbt_utils.not_null_proportion: {at_least: 0.625} | ``
            dbt_utils.not_null_proportion: {at_least: 0.63} | held
            dbt_utils.equal_rowcount: {compare_model: "ref('codes')"} | held
            ~table_row_count_to_be_between: {min_value: 8} | ``
            ~table_row_count_to_equal: {value: 7} | held
            ~table_row_count_to_equal: {value: 7, row_condition: n > 1} | ``
            ~table_row_count_to_be_between: {min_value: 8, strictly: true} | held
            """)
    void holdsAndWarnsWhenDbtWould(String test, String outcome) {
        load(onColumn("qty", test));
        assertThat(String.join("", alarms()).replaceFirst(".* ", "")).isEqualTo(outcome);
        assertThat(flagged("dq_rule_id")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            our_own_macro | does not know this test
            accepted_values: {values: "{{ var('codes') }}"} | Jinja
            accepted_values: {values: [SE, NO]} | does not read the value NO as it is written
            accepted_values: {values: [A], error_if: ">5"} | counts values or groups
            not_null: {error_if: between 1 and 5} | not an upper limit
            not_null: {config: {fail_calc: max(n)}} | it has fail_calc
            not_null: {where: "a = 'b"} | never closed
            dbt_utils.at_least_one: {group_by_columns: [a]} | it has group_by_columns
            relationships: {to: "source('erp', 'codes')", field: id} | not declared in this file
            """)
    void listsWhatItCannotKeepTheMeaningOf(String test, String reason) {
        Conversion conversion = onColumn("code", test);
        assertThat(conversion.size()).isZero();
        assertThat(omissions(conversion))
                .singleElement()
                .asString()
                .startsWith("5: ")
                .contains(" on orders.code: ", reason);
    }

    @Test
    void followsAnchorsSourcesAndAliases() {
        Conversion conversion = DbtFile.convert(file("""
                x-soft: &soft {severity: warn, where: n > 0}
                sources:
                  - name: erp
                    schema: stage
                    freshness: {warn_after: {count: 1, period: day}}
                    tables:
                      - name: sales
                        identifier: orders
                        test: [unique]
                        tests:
                          - not_null: {column_name: code, config: {<<: *soft, where: n > 4, tags: [a]}}
                          - not_null: {column_name: qty, config: {enabled: false}}
                        columns:
                          - name: Ref
                            quote: true
                            tests: [relationships: {to: "ref('parents')", field: id}]
                models:
                  - {name: parents, config: {alias: parent_rows}}
                """), null);
        stage(
                "n int, code text, qty int, \"Ref\" int, ref int",
                "(4, NULL, NULL, 1, 2), (5, NULL, 1, 1, 2), (6, 'A', 1, 2, 1)");
        sql("CREATE TABLE public.parent_rows AS SELECT 1 AS id");
        apply(conversion.yaml());
        publish();

        assertThat(flagged("dq_warning_id")).containsExactly("5 code.not_null");
        assertThat(flagged("dq_rule_id")).containsExactly("6 Ref.relationships");
        assertThat(omissions(conversion))
                .map(line -> line.replaceFirst("(:.*?):.*", "$1"))
                .containsExactly("5: freshness of erp", "9: test", "11: tags of not_null on sales");
    }

    @Test
    void givesIdsThatAreUniqueAndIgnoreOrder() {
        List<String> tests = List.of("not_null: {where: n > 1}", "not_null: {where: n > 2}", "unique", "unique");
        Conversion conversion = onColumn("code", String.join(", ", tests));

        assertThat(onColumn("code", "unique, " + tests.get(1) + ", " + tests.get(0))
                        .yaml())
                .isEqualTo(conversion.yaml());
        assertThat(apply(conversion.yaml()).changes()).hasSize(3);
    }

    @Test
    void refusesOtherFilesAndRepeatedKeys() {
        assertThatThrownBy(() -> convert("rules: []")).hasMessageContaining("not a dbt properties file");
        assertThatThrownBy(() -> convert("models:\n- name: a\n  meta: {b: 1, b: 2}"))
                .hasMessageContaining("line 3: The key b is given twice");
    }
}
