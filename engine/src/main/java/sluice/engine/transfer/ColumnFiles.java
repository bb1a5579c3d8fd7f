package sluice.engine.transfer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.PreparedStatement;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Table;
import sluice.sql.TableName;

/** A column as one file per row, in a folder. A bytea column is the file's bytes, and any other its UTF-8 text. */
public record ColumnFiles(Engine engine, String table, String column, String nameColumn, Path folder) {
    private static final int MAX_BYTES = 16 << 20;

    /** Returns the number of files. A row whose value is NULL has none. */
    public long write() {
        Path draft = null;
        try (Session session = Session.begin(engine.database())) {
            Table source = new Catalog(session).require(TableName.parse(table)).table();
            Column content = source.column(column);
            Path root = Folder.at(Files.exists(folder) ? folder : Files.createDirectory(folder))
                    .root();
            Path drafts = Files.createTempDirectory(root, ".sluice");
            draft = drafts;
            String bytes = isBinary(content) ? content.sql() : "convert_to(" + content.sql() + "::text, 'UTF8')";
            String query = "SELECT %s::text, CASE WHEN length(%s) <= %d THEN %2$s END FROM %s WHERE %s IS NOT NULL"
                    .formatted(
                            source.column(nameColumn).sql(),
                            bytes,
                            MAX_BYTES,
                            source.name().sql(),
                            content.sql());
            long files =
                    Export.stream(session, query, 1, row -> draft(root, drafts, row.getString(1), row.getBytes(2)));
            try (Stream<Path> written = Files.list(drafts)) {
                for (Iterator<Path> each = written.iterator(); each.hasNext(); ) {
                    Path file = each.next();
                    Files.move(file, root.resolve(file.getFileName()));
                }
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(folder + " could not be written: " + e, e);
        } finally {
            FileUtils.deleteQuietly(draft == null ? null : draft.toFile());
        }
    }

    private void draft(Path root, Path drafts, @Nullable String name, byte @Nullable [] bytes) throws IOException {
        if (name == null || name.matches("(?s)\\.{0,2}|.*[/\\\\\\p{Cntrl}].*")) {
            throw new Mistake(
                    "A row's " + nameColumn + " is not a plain file name: " + name + ". No file was written.");
        }
        if (Files.exists(root.resolve(name), LinkOption.NOFOLLOW_LINKS) || Files.exists(drafts.resolve(name))) {
            throw new Mistake(name + " is already in " + folder + ", or two rows have that name. No file was written.");
        }
        if (bytes == null) {
            throw tooLarge(name);
        }
        Files.write(drafts.resolve(name), bytes, StandardOpenOption.CREATE_NEW);
    }

    /** Sets the column in each row that names a file, and returns how many did. A missing column is added as bytea. */
    public long read() {
        try (Session session = Session.begin(engine.database())) {
            Folder inside = Folder.at(folder);
            Catalog catalog = new Catalog(session);
            Table target = catalog.require(TableName.parse(table)).table();
            String name = target.column(nameColumn).sql();
            String rows = target.name().sql();
            session.execute("LOCK TABLE " + rows + " IN EXCLUSIVE MODE");
            if (target.columnNames().stream().noneMatch(column::equalsIgnoreCase)) {
                session.execute("ALTER TABLE " + rows + " ADD " + Quote.identifier(column) + " bytea");
            }
            Column content = catalog.require(target.name()).table().column(column);
            session.execute("CREATE TEMP TABLE sluice_contents (name text, bytes bytea) ON COMMIT DROP");
            Export.stream(
                    session,
                    "SELECT DISTINCT %s::text FROM %s WHERE %1$s::text <> ''".formatted(name, rows),
                    Export.FETCH_ROWS,
                    row -> {
                        try (PreparedStatement insert = session.connection()
                                .prepareStatement("INSERT INTO pg_temp.sluice_contents VALUES (?, ?)")) {
                            insert.setString(1, row.getString(1));
                            insert.setBytes(2, bytes(inside, row.getString(1), content));
                            insert.execute();
                        }
                    });
            long set = session.execute(
                    "UPDATE %s AS target SET %s = %s FROM pg_temp.sluice_contents file WHERE file.name = target.%s::text"
                            .formatted(
                                    rows,
                                    content.sql(),
                                    isBinary(content)
                                            ? "file.bytes"
                                            : "convert_from(file.bytes, 'UTF8')::"
                                                    + (content.isText() ? "text" : content.baseType()),
                                    name));
            session.commit();
            return set;
        } catch (IOException e) {
            throw new UncheckedIOException(folder + " could not be read: " + e, e);
        }
    }

    private byte[] bytes(Folder inside, String name, Column content) throws IOException {
        Path file = inside.find(name)
                .filter(Files::isRegularFile)
                .orElseThrow(
                        () -> new Mistake("There is no file " + name + " inside " + folder + ". No row was changed."));
        if (Files.size(file) > MAX_BYTES) {
            throw tooLarge(name);
        }
        byte[] bytes = Files.readAllBytes(file);
        try {
            if (!isBinary(content)) {
                StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
            }
            return bytes;
        } catch (CharacterCodingException e) {
            throw new Mistake(name + " is not UTF-8 text. Import it into a bytea column.");
        }
    }

    private static Mistake tooLarge(String name) {
        return new Mistake(name + " is larger than " + (MAX_BYTES >> 20)
                + " MB, the limit for one row's file. Nothing was changed.");
    }

    private static boolean isBinary(Column column) {
        return column.baseType().equals("bytea");
    }
}
