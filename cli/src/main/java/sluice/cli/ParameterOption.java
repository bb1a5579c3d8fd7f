package sluice.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The --param option. */
final class ParameterOption {
    @Option(
            names = "--param",
            paramLabel = "NAME=VALUE",
            description = "A value for {{NAME}} in rules. May be repeated.")
    Map<String, String> values = new LinkedHashMap<>();
}
