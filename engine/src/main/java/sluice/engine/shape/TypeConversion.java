package sluice.engine.shape;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.ColumnFeed;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Scope;
import sluice.engine.verdict.Workspace;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.DateFormat;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.TableName;

/** Convert_Column: reads a value as another type, as a load would once its date or number format is undone. */
record TypeConversion(Procedure.Context context, Cell source, Column target) {
    static Procedure of(Procedure.Context context) {
        Cell source = context.cell("column");
        return new TypeConversion(context, source, type(context)).procedure();
    }

    private static Column type(Procedure.Context context) {
        Session session = context.workspace().session();
        String type = context.text("to");
        TableName view = context.workspace().view("type");
        // The cast to regtype refuses anything but a type's name, so the name is safe to put in a statement.
        session.attempt(() -> {
                    session.execute("SELECT " + Quote.literal(type) + "::regtype");
                    session.execute("DROP VIEW IF EXISTS %1$s; CREATE VIEW %1$s AS SELECT NULL::%2$s AS value"
                            .formatted(view.sql(), SqlText.parse("to", type).sql()));
                })
                .ifPresent(error -> {
                    throw new Mistake(
                            "Parameter to must be a type such as integer, numeric(10,2) or date: " + error.fullText());
                });
        return new Catalog(session).require(view).table().columns().get(0);
    }

    private Procedure procedure() {
        String output =
                context.has("into") ? context.output("into") : source.column().name();
        Optional<String> unformatted =
                source.dateFormat() != null ? Optional.of(date(source.dateFormat())) : number().or(this::unambiguous);
        if (unformatted.isEmpty()) {
            ColumnFeed feed = new ColumnFeed(source, target);
            return new Expressions(
                    source.sql() + "::" + target.type(),
                    List.of(),
                    new Layer(
                            "",
                            Map.of(output, typed(feed.valueOrNull())),
                            feed.fits().map(fits -> "NOT " + fits).orElse(null)));
        }
        boolean time = source.dateFormat() != null && target.isTime();
        Column read = time ? renamed(target) : Column.text(context.alias());
        return time && target.family() == Column.Family.DATE
                ? byValue(output, unformatted.get(), read)
                : new Expressions(
                        unformatted.get(),
                        List.of(),
                        layer(output, "", context.stage().cell(read), Map.of(read.name(), unformatted.get())));
    }

    private Layer layer(String output, String joins, Cell read, Map<String, String> shared) {
        ColumnFeed feed = new ColumnFeed(read, target);
        return new Layer(
                joins,
                Map.of(output, typed(feed.valueOrNull())),
                "%s AND (%s IS NULL OR NOT %s)"
                        .formatted(source.present(), read.sql(), feed.fits().orElse("true")),
                null,
                shared);
    }

    /** Reading a date's format is costly, and a stage has few different dates, so each is read once. */
    private Procedure byValue(String output, String reading, Column read) {
        Workspace workspace = context.workspace();
        String alias = context.alias();
        TableName dates =
                workspace.table(alias, "(dq_from text COLLATE \"C\", %s %s)".formatted(read.sql(), read.type()));
        String join = "LEFT JOIN %1$s AS %2$s ON %2$s.dq_from = %3$s COLLATE \"C\""
                .formatted(dates.sql(), alias, source.text());
        return new Procedure() {
            @Override
            public String sql() {
                return reading;
            }

            @Override
            public Optional<Layer> layer() {
                return Optional.of(
                        TypeConversion.this.layer(output, join, new Cell(alias, read, true, null), Map.of()));
            }

            @Override
            public void apply(Check check, Scope rows) {
                workspace.store(
                        "sluice_dates",
                        source.column().sql(),
                        "%sSELECT %s COLLATE \"C\" FROM %s GROUP BY 1"
                                .formatted(rows.prefix(), source.text(), rows.from()));
                workspace
                        .session()
                        .execute("INSERT INTO %1$s SELECT %2$s, %3$s FROM pg_temp.sluice_dates AS %4$s; ANALYZE %1$s"
                                .formatted(
                                        dates.sql(), source.column().sql(), reading, Quote.identifier(source.alias())));
            }
        };
    }

    private Column renamed(Column column) {
        return new Column(
                context.alias(), column.type(), column.baseType(), column.family(), column.collation(), column.exact());
    }

    /** PostgreSQL would guess at 01/02/2024, and take NaN for a number. */
    private Optional<String> unambiguous() {
        if (!source.column().isText() || !(target.isTime() || target.family() == Column.Family.DECIMAL)) {
            return Optional.empty();
        }
        String sound = target.isTime() ? " ~ '^ *[0-9]{4}'" : " COLLATE \"C\" NOT ILIKE '%n%'";
        return Optional.of("CASE WHEN %1$s%2$s THEN %1$s END".formatted(source.text(), sound));
    }

    private String typed(String value) {
        return "(" + value + ")::" + target.type();
    }

    private String date(DateFormat format) {
        String written = Quote.literal(format.format());
        if (source.column().isTime() && target.isText()) {
            return "to_char(" + source.sql() + ", " + written + ")";
        }
        if (!target.isTime() || source.column().isTime()) {
            throw new Mistake(
                    "date_format reads text as a date or timestamp, or writes one as text. It does not apply from "
                            + source.column().type() + " to " + target.type() + ".");
        }
        if (target.family() == Column.Family.DATE) {
            return source.date();
        }
        String local = "CASE WHEN %1$s ~ %2$s THEN dq.to_local_timestamp(%1$s, %3$s) END"
                .formatted(source.text(), Quote.literal(format.pattern()), written);
        boolean zoned = target.baseType().endsWith("with time zone");
        return typed(
                !zoned
                        ? local
                        : format.format().endsWith("\"Z\"") ? local + " AT TIME ZONE 'UTC'" : source.timestamp());
    }

    /** Groups must be whole, so that 1,5 with a comma between thousands is refused rather than read as 15. */
    private Optional<String> number() {
        if (!context.has("decimal_separator") && !context.has("group_separator")) {
            return Optional.empty();
        }
        String decimal = context.has("decimal_separator") ? context.text("decimal_separator") : ".";
        String group = context.has("group_separator") ? context.text("group_separator") : "";
        if (!target.isNumber() || !decimal.matches("[.,]") || !group.matches("[.,' _]?") || group.equals(decimal)) {
            throw new Mistake(
                    "The separators go with a numeric type. decimal_separator is . or , and group_separator another of . , ' _ and a space.");
        }
        // Spreadsheets put a no-break space between groups.
        boolean spaces = group.equals(" ") && context.workspace().session().ask("getdatabaseencoding() = 'UTF8'");
        String groups = spaces ? " \u00a0\u202f" : group;
        String whole = group.isEmpty()
                ? "[0-9]*"
                : "(?:[0-9]*|[1-9][0-9]{0,2}(?:[%1$s][0-9]{2,3})*[%1$s][0-9]{3})".formatted(groups);
        String pattern = "^ *[-+]?(?=[%2$s]?[0-9])%1$s(?:[%2$s][0-9]*)? *$".formatted(whole, decimal);
        String plain = "translate(%s, %s, '.')".formatted(source.text(), Quote.literal(decimal + groups));
        return Optional.of("CASE WHEN %s ~ %s THEN %s END"
                .formatted(
                        source.text(),
                        Quote.literal(pattern),
                        target.family() == Column.Family.INTEGER
                                ? "regexp_replace(" + plain + ", '\\.0* *$', '')"
                                : plain));
    }
}
