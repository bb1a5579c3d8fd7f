package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import sluice.engine.db.Target;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.Table;
import sluice.sql.TableName;

/**
 * Whether the stage's rows can be written to another table: its types and lengths, NOT NULL, CHECK and foreign keys.
 *
 * @param feeds one for each target column that the stage fills
 */
public record Fit(Target target, List<ColumnFeed> feeds) {

    /** A way not to fit. */
    private record Misfit(String condition, String reason) {}

    /** @param mapping an object from target to stage columns, a list of shared names, or nothing for all shared names */
    public static Fit of(Target target, Table stage, Function<Column, Cell> cells, JsonNode mapping) {
        Map<Column, Column> sources = new LinkedHashMap<>();
        Table table = target.table();
        if (mapping.isObject()) {
            mapping.properties()
                    .forEach(pair -> sources.put(
                            table.column(pair.getKey()),
                            stage.column(pair.getValue().asText())));
        } else if (mapping.isArray()) {
            mapping.forEach(name -> sources.put(table.column(name.asText()), stage.column(name.asText())));
        } else if (mapping.isMissingNode() || mapping.isNull()) {
            table.columns().stream()
                    .filter(column -> !target.computed().contains(column.name()))
                    .filter(column -> stage.columnNames().stream().anyMatch(column.name()::equalsIgnoreCase))
                    .forEach(column -> sources.put(column, stage.column(column.name())));
        } else {
            throw new Mistake(
                    "columns must be a list of names, or an object such as {\"target_column\": \"stage_column\"}.");
        }
        if (sources.isEmpty()) {
            throw new Mistake(table.name() + " and " + stage.name()
                    + " share no column. Map them with \"columns\": {\"target_column\": \"stage_column\"}.");
        }
        return new Fit(
                target,
                sources.entrySet().stream()
                        .map(pair -> new ColumnFeed(cells.apply(pair.getValue()), pair.getKey()))
                        .toList());
    }

    public Optional<ColumnFeed> into(String column) {
        return feeds.stream()
                .filter(feed -> feed.target().name().equals(column))
                .findFirst();
    }

    /** The target's unique keys that the stage fills whole. */
    public List<List<ColumnFeed>> uniqueKeys() {
        return target.uniqueKeys().stream()
                .filter(key -> key.stream().allMatch(name -> into(name).isPresent()))
                .map(key -> key.stream().map(name -> into(name).orElseThrow()).toList())
                .toList();
    }

    /** @param keys columns that need a value even where the table would take a NULL */
    public Logic.Condition logic(List<String> keys) {
        List<Misfit> misfits = new ArrayList<>();
        TableName table = target.table().name();
        for (ColumnFeed feed : feeds) {
            Column column = feed.target();
            feed.fits()
                    .ifPresent(fits -> misfits.add(new Misfit(
                            "NOT " + fits, "%s does not fit %s in %s".formatted(column.name(), column.type(), table))));
            if (target.required().contains(column.name()) || keys.contains(column.name())) {
                misfits.add(new Misfit(feed.isNull(), "%s needs a value in %s".formatted(column.name(), table)));
            }
        }
        target.constraints().stream()
                .filter(constraint -> !constraint.columns().isEmpty()
                        && constraint.columns().stream()
                                .allMatch(name -> into(name).isPresent()))
                .forEach(constraint -> misfits.add(new Misfit(
                        violates(constraint),
                        "%s breaks constraint %s of %s"
                                .formatted(String.join(", ", constraint.columns()), constraint.name(), table))));
        String any = misfits.stream()
                .map(Misfit::condition)
                .reduce((one, other) -> one + " OR " + other)
                .orElse("false");
        String reasons = misfits.stream()
                .map(misfit -> "CASE WHEN " + misfit.condition() + " THEN " + Quote.literal(misfit.reason()) + " END")
                .collect(joining(", ", "array_to_string(ARRAY[", "]::text[], '; ')"));
        return new Logic.Condition(SqlText.parse("template", any), reasons);
    }

    private String violates(Target.Constraint constraint) {
        String row = constraint.columns().stream()
                .map(name -> into(name).orElseThrow().valueOrNull() + " AS " + Quote.identifier(name))
                .collect(joining(", "));
        return "(SELECT " + constraint.violation() + " FROM (SELECT " + row + ") AS dq_target)";
    }
}
