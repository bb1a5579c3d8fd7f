package sluice.engine.files;

import static org.assertj.core.api.Assertions.assertThat;
import static sluice.testing.Psql.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import sluice.metadata.Json;

class RoundTripTest extends FilesTest {
    private static final List<String> PIECES = List.of(
            "NO",
            "yes",
            "null",
            "Null",
            "~",
            "007",
            "1e3",
            "1E+3",
            "0x1F",
            "1_000",
            "1:30",
            "-0",
            ".5",
            "1.10",
            ".inf",
            "True",
            "2024-01-01",
            "<<",
            "=",
            "",
            " ",
            "  ",
            "\t",
            "\n",
            "\n",
            "\n\n",
            "\r\n",
            "\r",
            "#",
            " #",
            ": ",
            "- ",
            "?",
            "---",
            "...",
            "|",
            ">",
            "&a",
            "*a",
            "!",
            "%",
            "@",
            "`",
            "'",
            "\"",
            "\\",
            "{{x}}",
            "{0}",
            "[",
            "]",
            ",",
            "é",
            "😀",
            "😀😀😀",
            "\u0085",
            "\u00a0",
            "\u2028",
            "\ufeff",
            "\u001b",
            "\u007f",
            "\ue000",
            "qty > 5",
            "AND",
            "x".repeat(140));
    private static final List<String> SCALARS = List.of(
            "0",
            "-1",
            "1.0",
            "1.10",
            "0.00000001",
            "1e30",
            "12345678901234567890.123456789012345678900",
            "9007199254740993",
            "true",
            "false",
            "null",
            "{}",
            "[]");
    private static final String CONTENT = """
            SELECT t::text FROM dq.etl_dq_rule_type t WHERE NOT is_built_in UNION ALL
            SELECT j::text FROM dq.etl_rt_daily_jobs j UNION ALL SELECT r::text FROM dq.etl_dq_master r ORDER BY 1""";

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("sluice.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void losesNothing(int seed) {
        Random random = new Random(seed);
        // Stand-ins for the columns of later versions, which must travel with no change to the code.
        sql("""
                ALTER TABLE dq.etl_rt_daily_jobs ADD IF NOT EXISTS names text[] DEFAULT '{}',
                    ADD IF NOT EXISTS patience interval DEFAULT '1 hour'""");
        for (int i = 0; i < 25; i++) {
            insertRandomRows(random, i);
        }
        List<String> before = rows(CONTENT);
        String yaml = export();
        assertThat(apply(yaml).changes()).isEmpty();

        sql(
                "DELETE FROM dq.etl_dq_master; DELETE FROM dq.etl_rt_daily_jobs; DELETE FROM dq.etl_dq_rule_type WHERE NOT is_built_in");
        // As an editor that trims lines would save it, and Git on Windows would check it out.
        apply("\ufeff" + yaml.replaceAll("[ \\t]*\\n", "\r\n"));

        assertThat(rows(CONTENT)).isEqualTo(before);
        assertThat(export()).isEqualTo(yaml);
    }

    @Test
    void writesWhatAPersonWould() {
        rule("B", "Not_Null", "{`columns`: [`id`, `no`]}");
        condition("A", "qty > 5\n\tAND qty < 9");
        change("A", "rule_params = NULL, severity = 'warn'");
        job("last_status = 'held', max_reject_percent = 2.50");

        assertThat(export()).isEqualTo("""
                jobs:
                  - etl_job_name: orders
                    stage_table_name: stage.orders
                    max_reject_percent: 2.50
                rules:
                  - dq_rule_id: A
                    stage_table_name: stage.orders
                    dq_rule_type: Row_Level_DQ_Reject
                    dq_rule: |-
                      qty > 5
                      \tAND qty < 9
                    rule_params: null
                    severity: warn
                  - dq_rule_id: B
                    stage_table_name: stage.orders
                    dq_rule_type: Not_Null
                    rule_params:
                      columns: [id, 'no']
                """);
    }

    private void insertRandomRows(Random random, int i) {
        sql("INSERT INTO dq.etl_dq_rule_type (dq_rule_type, template, message, examples) VALUES ('Own%d', %s, %s, %s)"
                .formatted(i, quote(text(random)), orNull(random, text(random)), quote("[" + json(random, 2) + "]")));
        sql("""
                INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name, app_group_name, job_params, max_reject_percent, names, patience)
                VALUES (%s, '"Stage" . T', %s, %s, %s, %s, %s)""".formatted(
                quote(text(random) + i + "j"),
                quote(text(random)),
                orNull(random, object(random, 3).toString()),
                orNull(random, pick(random, List.of("0", "2.50", "100.000", "0.000000001"))),
                pick(random, List.of("NULL", "'{}'", "ARRAY[NULL, " + quote(text(random)) + "]")),
                orNull(
                        random,
                        pick(random, List.of("1 hour", "24:00", "1 day", "-1 month 2 days -0.000001 seconds")))));
        sql("""
                INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule, rule_params, description, is_active, hold_threshold)
                VALUES (%s, 'stage.t', 'own%d', %s, %s, %s, %s, %s)""".formatted(
                        quote(text(random).replace(",", "") + i + "r"),
                        i,
                        orNull(random, text(random)),
                        orNull(random, object(random, 3).toString()),
                        orNull(random, text(random)),
                        random.nextBoolean(),
                        orNull(random, pick(random, List.of("010", "5", "2.50%")))));
    }

    private static String orNull(Random random, String value) {
        return quote(random.nextInt(5) == 0 ? null : value);
    }

    private static String pick(Random random, List<String> from) {
        return from.get(random.nextInt(from.size()));
    }

    private static String text(Random random) {
        return String.join(
                "",
                IntStream.range(0, random.nextBoolean() ? 1 : random.nextInt(8))
                        .mapToObj(i -> pick(random, PIECES))
                        .toList());
    }

    private static ObjectNode object(Random random, int depth) {
        ObjectNode object = Json.object();
        IntStream.range(0, random.nextInt(4)).forEach(i -> object.set(text(random), json(random, depth - 1)));
        return object;
    }

    private static JsonNode json(Random random, int depth) {
        return switch (random.nextInt(depth > 0 ? 4 : 2)) {
            case 0 -> new TextNode(text(random));
            case 1 -> Json.parse(pick(random, SCALARS));
            case 2 -> object(random, depth);
            default -> {
                ArrayNode array = Json.object().arrayNode();
                IntStream.range(0, random.nextInt(11)).forEach(i -> array.add(json(random, depth - 1)));
                yield array;
            }
        };
    }
}
