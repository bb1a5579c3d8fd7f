package sluice.engine.fuzzy;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.matching.FuzzyIndex;
import sluice.matching.Normalization;
import sluice.matching.Workers;
import sluice.sql.Column;
import sluice.sql.Quote;

/** Keeps a reference's index in dq.fuzzy_indexes, under the content that it was built from. */
final class IndexStore {
    private static final int PART_BYTES = 4 << 20;
    private static final int BUFFER_BYTES = 1 << 16;

    private final Session session;
    private final String table;
    private final String definition;

    IndexStore(Session session, Reference reference, Normalization normalization) {
        this.session = session;
        this.table = Quote.literal(reference.name().sql()) + "::regclass";
        Column key = reference.key().column();
        this.definition = Quote.literal("version %d, key %s %s%s, columns %s, %s"
                .formatted(
                        FuzzyIndex.VERSION,
                        key.sql(),
                        key.type(),
                        key.collate(),
                        Options.list(reference.columns(), cell -> cell.column().sql()),
                        normalization));
    }

    private String isOwn() {
        return "built_by = current_user AND ref_table = " + table + " AND definition = " + definition;
    }

    boolean isOpen() {
        return session.ask(
                "has_table_privilege('dq.fuzzy_indexes', 'INSERT') AND has_table_privilege(" + table + ", 'SELECT')");
    }

    /** Empty if there is none for this content, or it is damaged, or another run replaces it meanwhile. */
    Optional<Reference.Indexed> find(String content, Workers workers) {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new Parts(content), BUFFER_BYTES))) {
            int rows = in.readInt();
            CRC32C checksum = new CRC32C();
            Texts keys = new Texts();
            LongStream.Builder hashes = LongStream.builder();
            for (int row = 0; row < rows; row++) {
                hashes.add(in.readLong());
                byte[] key = in.readNBytes(Math.max(0, in.readInt()));
                checksum.update(key);
                keys.add(new String(key, StandardCharsets.UTF_8));
            }
            return in.readLong() != checksum.getValue()
                    ? Optional.empty()
                    : Optional.of(new Reference.Indexed(keys, hashes.build().toArray(), FuzzyIndex.read(in, workers)))
                            .filter(found -> found.content().equals(content));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    /** Returns false, and waits for nothing, if another run is storing the same index. */
    boolean store(Reference.Indexed indexed) {
        if (!session.ask(
                "pg_try_advisory_xact_lock(hashtextextended(concat('sluice index ', current_user, %s::oid, %s), 0))"
                        .formatted(table, definition))) {
            return false;
        }
        session.execute("""
                DELETE FROM dq.fuzzy_indexes WHERE ctid = ANY (ARRAY(
                    SELECT ctid FROM dq.fuzzy_indexes
                    WHERE (%s) OR NOT EXISTS (SELECT FROM pg_catalog.pg_class WHERE oid = ref_table) FOR UPDATE SKIP LOCKED))""".formatted(isOwn()));
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new Inserts(indexed.content()), PART_BYTES))) {
            out.writeInt(indexed.hashes().length);
            CRC32C checksum = new CRC32C();
            for (int row = 0; row < indexed.hashes().length; row++) {
                byte[] key = requireNonNull(indexed.keys().get(row)).getBytes(StandardCharsets.UTF_8);
                checksum.update(key);
                out.writeLong(indexed.hashes()[row]);
                out.writeInt(key.length);
                out.write(key);
            }
            out.writeLong(checksum.getValue());
            indexed.index().write(out);
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Parts extends InputStream {
        private final String content;
        private InputStream current = nullInputStream();
        private int next;

        Parts(String content) {
            this.content = content;
        }

        @Override
        public int read() throws IOException {
            return part().read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return part().read(bytes, offset, length);
        }

        private InputStream part() throws IOException {
            if (current.available() == 0) {
                session.query(
                                "SELECT bytes FROM dq.fuzzy_indexes WHERE %s AND content = %s AND part = %d"
                                        .formatted(isOwn(), Quote.literal(content), next++),
                                row -> new ByteArrayInputStream(row.getBytes(1)))
                        .forEach(part -> current = part);
            }
            return current;
        }
    }

    private final class Inserts extends OutputStream {
        private final String content;
        private int next;

        Inserts(String content) {
            this.content = content;
        }

        @Override
        public void write(int single) {
            write(new byte[] {(byte) single}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            for (int done = 0; done < length; done += PART_BYTES) {
                String sql = "INSERT INTO dq.fuzzy_indexes VALUES (%s, %s, %s, %d, ?)"
                        .formatted(table, definition, Quote.literal(content), next++);
                try (PreparedStatement insert = session.connection().prepareStatement(sql)) {
                    insert.setBytes(
                            1, Arrays.copyOfRange(bytes, offset + done, offset + Math.min(length, done + PART_BYTES)));
                    insert.execute();
                } catch (SQLException e) {
                    throw new DatabaseError(e);
                }
            }
        }
    }
}
