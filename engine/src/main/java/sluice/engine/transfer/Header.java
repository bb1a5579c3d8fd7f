package sluice.engine.transfer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sluice.engine.plan.Flags;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.TableName;

/** A file's header, and the column that each of its names stands for. */
record Header(List<String> written, long line) {
    static final String ONE_COLUMN = " If the file has only one column, say --delimiter tab.";
    private static final int MAX_COLUMNS = 1600;
    private static final int MAX_TITLE_LINES = 3;
    private static final String RENAMED = "source_";
    private static final Pattern VALUE = Pattern.compile("(?!(19|20)\\d\\d$)[-+]?\\d[-\\d.,:/ ]*");
    private static final Set<String> RESERVED = Stream.of(
                    Flags.ALL,
                    Flags.REJECT_ONLY,
                    FileSource.COLUMNS,
                    List.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"))
            .flatMap(List::stream)
            .collect(Collectors.toSet());

    /**
     * Which of a file's first rows is the header. Rows above it must look like a title, it must look like names, and
     * the rows below must bear it out. A doubt is refused, since a wrong guess drops rows.
     */
    static int find(List<Row> head, boolean sheet) {
        int widest = 0;
        for (int i = 1; i < head.size(); i++) {
            Row above = head.get(i - 1);
            Row row = head.get(i);
            widest = Math.max(widest, above.filled());
            int width = Delimiter.commonest(
                    head.subList(i, head.size()).stream().map(any -> any.size).toList());
            if (2 * widest > width && above.size >= width && widest > 1) {
                break;
            }
            boolean apart = row.line > above.line + 1;
            boolean title = apart || (widest == 1 && !above.text(0).isBlank() && (row.size > 2 || above.size == 1));
            if (title && row.filled() > widest && (sheet || row.size == width) && 2 * row.filled() > width) {
                // With no empty line above it, "Smith, John" is more likely a value under a header of one name.
                boolean doubtful =
                        row.texts().stream().anyMatch(name -> isValue(name) || (!apart && name.matches("\\s.*|\\d+")));
                if (doubtful) {
                    break;
                }
                if (support(head, i, sheet) + (apart ? 1 : 0) < i || (!apart && i > MAX_TITLE_LINES)) {
                    throw inDoubt(head.get(0), row, sheet || head.get(0).size > 1);
                }
                return i;
            }
        }
        requireNoRival(head, sheet);
        return 0;
    }

    /** How many more of the rows below a row are wider than everything above it than are not. */
    private static int support(List<Row> head, int at, boolean sheet) {
        List<Row> above = head.subList(0, at);
        int filled = above.stream().mapToInt(Row::filled).max().orElse(0);
        int size = above.stream().mapToInt(row -> row.size).max().orElse(0);
        return head.stream()
                .skip(at + 1L)
                .mapToInt(row -> row.filled() > filled || (!sheet && row.size > size) ? 1 : -1)
                .sum();
    }

    /** In a sheet, or in text padded with delimiters, every row fits under a heading, so no later check would fail. */
    private static void requireNoRival(List<Row> head, boolean sheet) {
        Row first = head.get(0);
        if (!sheet && head.stream().anyMatch(row -> row.size != first.size && row.filled() > 0)) {
            return;
        }
        int widest = first.filled();
        for (int i = 1; i < head.size(); i++) {
            Row row = head.get(i);
            boolean overValues = i + 1 < head.size() && hasValue(head.get(i + 1));
            if (row.filled() > widest
                    && !hasValue(row)
                    && (2 * first.filled() <= row.filled() || (overValues && support(head, i, sheet) > 0))) {
                throw inDoubt(first, row, true);
            }
            widest = Math.max(widest, row.filled());
        }
        int usual = Delimiter.commonest(head.stream().skip(1).map(Row::filled).toList());
        if (2 * first.filled() <= usual && !first.text(0).isBlank()) {
            throw new Mistake(
                    "Line %d names too few of the columns to be sure that it is the header. If it is, say --skip %d; if not, give --skip the number of lines above the header."
                            .formatted(first.line, first.line - 1));
        }
    }

    private static boolean hasValue(Row row) {
        return row.texts().stream().anyMatch(Header::isValue);
    }

    private static Mistake inDoubt(Row first, Row other, boolean firstFits) {
        return new Mistake("The header could be line %d or line %d. Say which, with --skip %d or --skip %d.%s"
                .formatted(first.line, other.line, first.line - 1, other.line - 1, firstFits ? "" : ONE_COLUMN));
    }

    /** Names that a table can have: none empty, repeated, too long, or kept for Sluice or PostgreSQL. */
    List<String> names() {
        if (written.size() > MAX_COLUMNS || written.stream().anyMatch(name -> name.indexOf(0) >= 0)) {
            throw written.size() > MAX_COLUMNS
                    ? new Mistake("It has " + written.size() + " columns, and a table can have " + MAX_COLUMNS + ".")
                    : TextRows.notText(line);
        }
        List<String> names = new ArrayList<>();
        for (String given : written) {
            String base =
                    given.isEmpty() ? "column_" + (names.size() + 1) : isReserved(given) ? RENAMED + given : given;
            String name = cut(base, "");
            for (int n = 2; names.contains(name) || (!name.equals(given) && written.contains(name)); n++) {
                name = cut(base, "_" + n);
            }
            names.add(name);
        }
        return names;
    }

    /** A number or a date. Years are common as names. */
    static boolean isValue(String name) {
        return VALUE.matcher(name.strip()).matches();
    }

    static boolean isReserved(String name) {
        return RESERVED.contains(name.toLowerCase(Locale.ROOT));
    }

    private static String cut(String name, String suffix) {
        String start =
                name.substring(0, name.offsetByCodePoints(0, Math.min(63, name.codePointCount(0, name.length()))));
        while (!new TableName(null, start + suffix).fits()) {
            start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
        }
        return start + suffix;
    }

    /** The column of that name; else the only one that differs by letter case; else by spaces and punctuation too. */
    static Optional<Column> match(String name, List<Column> columns) {
        return Stream.<Predicate<String>>of(
                        name::equals,
                        name::equalsIgnoreCase,
                        other -> bare(other).equalsIgnoreCase(bare(name)))
                .map(fits -> columns.stream()
                        .filter(column -> fits.test(column.name()))
                        .toList())
                .filter(fitting -> fitting.size() == 1)
                .map(fitting -> fitting.get(0))
                .findFirst();
    }

    private static String bare(String name) {
        return name.replaceAll("[-_\\s\\h]", "");
    }
}
