package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the docs as a reader would: each sql block in psql, and each console block, whose output lines must appear. A query's rows follow it, each after "-->". */
class GuideTest extends CommandTest {
    private static final Pattern BLOCK = Pattern.compile("```(sql|console)\n(.*?)```", Pattern.DOTALL);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/writing-rules.md",
                "docs/rejects.md",
                "docs/import-export.md",
                "docs/shaping.md",
                "docs/profiling.md",
                "docs/knowledge-base.md",
                "docs/from-pentaho.md",
                "docs/from-dqs.md",
                "docs/from-ssis.md",
                "docs/auditing.md",
                "docs/fuzzy-matching.md"
            })
    void worksAsWritten(String page) throws IOException {
        sql("DELETE FROM dq.etl_rt_daily_jobs; DROP SCHEMA stage");
        List<String> commands = new ArrayList<>();
        BLOCK.matcher(Files.readString(Command.ROOT.resolve(page))).results().forEach(block -> {
            if (block.group(1).equals("sql")) {
                List<String> shown = block.group(2)
                        .lines()
                        .filter(line -> line.startsWith("--> "))
                        .map(line -> line.substring(4))
                        .toList();
                List<String> found = rows(block.group(2));
                if (!shown.isEmpty()) {
                    assertThat(found).as(block.group(2)).isEqualTo(shown);
                }
                return;
            }
            for (String exchange : ("\n" + block.group(2)).split("\n\\$ ./sluice ")) {
                List<String> lines = exchange.lines().toList();
                if (!lines.isEmpty()) {
                    commands.add(lines.get(0));
                    Command.Result result = sluice.run(words(lines.get(0)));
                    lines.stream()
                            .skip(1)
                            .forEach(line ->
                                    assertThat(result.out() + result.err()).contains(line));
                }
            }
        });
        assertThat(commands).isNotEmpty();
    }

    private static String[] words(String command) {
        return Pattern.compile("([\"'])(.*?)\\1|\\S+")
                .matcher(command)
                .results()
                .map(word -> word.group(1) == null ? word.group() : word.group(2))
                .toArray(String[]::new);
    }
}
