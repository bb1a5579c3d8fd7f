package sluice.engine.transfer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Relation;
import sluice.engine.db.Session;
import sluice.engine.db.Target;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Spelling;
import sluice.sql.TableName;

/** Puts a file's columns into a table's, by name. */
record Placement(Session session, DataFile file, ReadOptions options) {

    /** Text columns for the file's header, as in CREATE TABLE. */
    String definitions() {
        Header header = file.header();
        if (options.skip() == null) {
            requireNames(header);
        }
        int width = header.written().size();
        // A delimiter at the end of every line is no column. A value that turns up there later is refused.
        while (header.written().get(width - 1).isEmpty() && isEmpty(width - 1)) {
            width--;
        }
        // Nor is the margin of a table that starts in column B.
        int start = 0;
        while (header.written().get(start).isEmpty() && isEmpty(start)) {
            start++;
        }
        List<String> names = header.names().subList(0, width);
        for (int i = start; i < names.size(); i++) {
            if (!names.get(i).equals(header.written().get(i))) {
                file.notice("Field " + (i + 1) + " became column " + names.get(i) + ".");
            }
        }
        return names.stream()
                .skip(start)
                .map(name -> Quote.identifier(name) + " text")
                .collect(joining(", "));
    }

    private boolean isEmpty(int cell) {
        return file.firstRows().stream()
                .allMatch(row -> cell >= row.size() || row.get(cell).isBlank());
    }

    /** A new table has no columns to tell a header by, so a doubtful one is refused. */
    private void requireNames(Header header) {
        if (header.written().stream().anyMatch(Header::isValue)) {
            throw new Mistake(
                    "Line %d has a number or a date where a column's name should be. The file needs a header; if this is it, say --skip %d."
                            .formatted(header.line(), header.line() - 1));
        }
        List<String> next = file.firstRows().stream().findFirst().orElse(List.of(""));
        if (Collections.frequency(header.written(), "") > 1
                && next.stream().noneMatch(name -> name.isBlank() || Header.isValue(name))) {
            throw new Mistake(
                    "The header could be line %d, which has empty names, or the line below. Say which, with --skip %d or --skip %1$d."
                            .formatted(header.line(), header.line() - 1));
        }
    }

    /**
     * @param label what messages call the table
     * @param origin the file's name, if each row is to carry that and its line
     */
    long copy(Relation table, TableName label, @Nullable String origin) {
        Header header = file.header();
        List<String> names = header.names();
        Set<String> computed = Target.of(session, table).computed();
        List<Column> columns = table.table().columns().stream()
                .filter(column -> !Header.isReserved(column.name()))
                .toList();
        Map<Column, Copier.Feed> feeds = new LinkedHashMap<>();
        List<Integer> unnamed = new ArrayList<>();
        for (int cell = 0; cell < names.size(); cell++) {
            String name = names.get(cell);
            String written = header.written().get(cell);
            Column column = Header.match(name, columns).orElse(null);
            if (column != null && !computed.contains(column.name())) {
                Copier.Feed earlier = feeds.put(column, new Copier.Feed(cell, column));
                if (earlier != null) {
                    throw new Mistake("Fields %d and %d both stand for column %s. Rename one."
                            .formatted(earlier.cell() + 1, cell + 1, column.name()));
                }
            } else if (column != null || options.ignoreExtra() || Header.isReserved(written)) {
                file.notice("Left out field " + (cell + 1)
                        + (column != null || Header.isReserved(written) ? ", " + written + "." : "."));
            } else if (written.isEmpty()) {
                unnamed.add(cell);
            } else if (names.stream().anyMatch(any -> Header.match(any, columns).isPresent())) {
                throw new Mistake("%s has no column %s.%s Add the column, or leave it out with --ignore-extra."
                        .formatted(
                                label,
                                name,
                                Spelling.didYouMean(
                                        name, columns.stream().map(Column::name).toList())));
            }
        }
        if (feeds.isEmpty()) {
            // The line is not quoted, since it is probably a row of values.
            throw new Mistake(
                    "Line %d names no column of %s. The file needs a header; if that is further down, set --skip."
                            .formatted(header.line(), label));
        }
        String absent = columns.stream()
                .filter(column -> !feeds.containsKey(column))
                .map(Column::name)
                .filter(name -> !computed.contains(name))
                .collect(joining(", "));
        if (!absent.isEmpty()) {
            file.notice("It lacks these columns, which get their defaults: " + absent + ".");
        }
        return new Copier(file, List.copyOf(feeds.values()), unnamed, origin).copy(session, table.name());
    }
}
