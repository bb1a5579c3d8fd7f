package sluice.engine.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.sql.Mistake;

class ApplyTest extends FilesTest {
    private static final String RULE_A = """
            rules:
              - dq_rule_id: A
                stage_table_name: stage.orders
                dq_rule_type: Row_Level_DQ_Reject
                dq_rule: qty > 9
            """;

    private List<String> ids() {
        return rows("SELECT dq_rule_id FROM dq.etl_dq_master ORDER BY 1");
    }

    @Test
    void previewsWithoutChanging() {
        condition("A", "qty > 5");
        change("A", "severity = 'warn'");
        condition("B", "qty < 0");
        String before = export();

        Applier.Report report = Applier.apply(engine, List.of(file(RULE_A)), true, false);

        assertThat(report.changes()).map(Change::diff).containsExactly("""
                ~ rule A
                -     dq_rule: qty > 5
                +     dq_rule: qty > 9
                -     severity: warn
                +     severity: reject
                """, """
                - rule B
                -     stage_table_name: stage.orders
                -     dq_rule_type: Row_Level_DQ_Reject
                -     dq_rule: qty < 0
                """);
        assertThat(export()).isEqualTo(before);
    }

    @Test
    void rewritesOnlyWhatDiffers() {
        condition("A", "qty > 5");
        condition("B", "qty < 0");
        job("last_status = 'held'");
        String version = "SELECT xmin::text FROM dq.etl_dq_master WHERE dq_rule_id = 'B'";
        String untouched = value(version);

        apply(export().replace("qty > 5", "qty > 6")
                .replace("etl_job_name: orders", "etl_job_name: orders\n    allow_empty: yes"));

        assertThat(value(version)).isEqualTo(untouched);
        assertThat(rows("SELECT dq_rule_id || operation FROM dq.rule_history ORDER BY 1"))
                .containsExactly("Ainsert", "Aupdate", "Binsert");
        assertThat(value("SELECT last_status || allow_empty FROM dq.etl_rt_daily_jobs"))
                .isEqualTo("heldtrue");
    }

    @Test
    void prunesOnlyWhenAskedAndOnlyTheFilesTables() {
        sql("CREATE TABLE IF NOT EXISTS public.bare (n int)");
        List.of("respelt", "other", "bare").forEach(id -> condition(id, "true"));
        change("respelt", "stage_table_name = '\"stage\".ORDERS'");
        change("other", "stage_table_name = 'stage.\"Orders\"'");
        change("bare", "stage_table_name = 'bare'");
        String yaml = RULE_A + "jobs: [{etl_job_name: b, stage_table_name: public.bare}]";

        assertThat(apply(yaml).unlisted()).containsExactly("bare", "respelt");
        assertThat(ids()).hasSize(4);
        Applier.apply(engine, List.of(file(yaml)), true, true);
        assertThat(ids()).containsExactly("A", "other");
        assertThat(value("SELECT count(*) FROM dq.etl_rt_daily_jobs")).isEqualTo("2");
    }

    @Test
    void exportsAJobWithItsRulesAndTheirTypes() {
        sql("INSERT INTO dq.etl_dq_rule_type (dq_rule_type, template) VALUES ('Used', 'true'), ('Spare', 'true')");
        rule("mine", "USED", "{}");
        rule("theirs", "Spare", "{}");
        change("mine", "stage_table_name = 'STAGE.orders'");
        change("theirs", "stage_table_name = 'stage.other'");

        assertThat(export("orders")).contains("mine", "Used").doesNotContain("theirs", "Spare");
        assertThatThrownBy(() -> export("order")).hasMessageContaining("Did you mean orders?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `    severty: warn`                       | line 6: A rule has no key severty. Did you mean severity?
            `    dq_rule: qty > 1`                    | line 6: The key dq_rule is given twice
            `\tseverity: warn`                        | (TAB)
            `    description: {{name}}`               | line 6: Expected a single value
            `    description: a\007b`                 | line 6: YAML does not allow the character U+0007
            `    description: *nowhere`               | line 6: This is not valid YAML: found undefined alias
            `    rule_params: &self {a: *self}`       | line 6: This anchor contains itself
            `    rule_params: &self {<<: *self}`      | line 6: This anchor contains itself
            `    severity: fatal`                     | severity_is_reject_or_warn
            `    is_active: perhaps`                  | line 2: The rule A was refused: invalid input syntax for type boolean
            `rule: []`                                | line 6: A rules file has no key rule. Did you mean rules?
            `jobs: orders`                            | line 6: Expected a list
            `jobs: [{etl_job_name: j}]`               | line 6: This entry has no stage_table_name
            `  - {dq_rule_id: B, stage_table_name: t, dq_rule_type: NotNull}` | line 6: The rule B was refused: rule B: there is no rule type NotNull. Did you mean Not_Null?
            `  - {dq_rule_id: A, stage_table_name: t, dq_rule_type: Range}`   | line 6: The rule A is also at
            `rule_types: [{dq_rule_type: range, template: x}]`                | line 6: The rule type range was refused: a built-in
            """)
    void namesAMistakeAndAppliesNothing(String lastLine, String message) {
        assertThatThrownBy(() -> apply(RULE_A + lastLine))
                .isInstanceOf(Mistake.class)
                .hasMessageContainingAll("rules.yml, line ", message);
        assertThat(ids()).isEmpty();
    }

    @Test
    void readsUnicodeAndRefusesOtherEncodings() {
        String yaml = RULE_A + "    description: café\n";
        Path latin = file("latin.yml", yaml.getBytes(ISO_8859_1));
        assertThatThrownBy(() -> Applier.apply(engine, List.of(latin), false, true))
                .hasMessageContaining("latin.yml, line 6: This is not UTF-8");

        Applier.apply(engine, List.of(file("wide.yml", yaml.getBytes(UTF_16))), false, true);
        assertThat(value("SELECT description FROM dq.etl_dq_master")).isEqualTo("café");
    }

    @Test
    void addsATypeBeforeTheRulesOfAnEarlierFile() {
        Path rules = file("rules: [{dq_rule_id: 1.10, stage_table_name: stage.orders, dq_rule_type: Own}]");
        Path types = file("types.yml", "rule_types: [{dq_rule_type: Own, template: 'true'}]".getBytes(UTF_8));

        Applier.apply(engine, List.of(rules, types), false, true);

        assertThat(ids()).containsExactly("1.10");
    }
}
