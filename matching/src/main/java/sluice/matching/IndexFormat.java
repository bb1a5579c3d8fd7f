package sluice.matching;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/**
 * The stored form of a {@link FuzzyIndex}: its {@link Encoding}, which is the costly part to build, as blocks that each
 * have a length and a checksum.
 */
final class IndexFormat {
    private static final int MAGIC = 0x534c4658;

    private IndexFormat() {}

    static void write(Encoding encoding, Normalization normalization, OutputStream stream) throws IOException {
        var out = new DataOutputStream(stream);
        out.writeInt(MAGIC);
        out.writeInt(FuzzyIndex.VERSION);
        writeInts(
                out,
                encoding.codes.length,
                normalization.ignoreCase() ? 1 : 0,
                normalization.ignoreAccents() ? 1 : 0,
                normalization.ignoreWidth() ? 1 : 0,
                normalization.ignorePunctuation() ? 1 : 0);
        writeBlock(out, normalization.delimiters().getBytes(StandardCharsets.UTF_8));
        writeBlock(out, String.join(" ", encoding.vocabulary).getBytes(StandardCharsets.UTF_8));
        writeInts(out, encoding.profileOfRow);
        for (int column = 0; column < encoding.codes.length; column++) {
            writeInts(out, encoding.spellings[column].starts);
            writeInts(out, encoding.spellings[column].items);
            writeInts(out, encoding.codes[column]);
        }
        out.flush();
    }

    static FuzzyIndex read(InputStream stream, Workers workers) throws IOException {
        var in = new DataInputStream(stream);
        if (in.readInt() != MAGIC || in.readInt() != FuzzyIndex.VERSION) {
            throw new IOException("not a fuzzy index of version " + FuzzyIndex.VERSION);
        }
        int[] head = readInts(in);
        var normalization = new Normalization(
                head[1] == 1,
                head[2] == 1,
                head[3] == 1,
                head[4] == 1,
                new String(readBlock(in), StandardCharsets.UTF_8));
        String words = new String(readBlock(in), StandardCharsets.UTF_8);
        int[] profileOfRow = readInts(in);
        var spellings = new Lists[head[0]];
        int[][] codes = new int[head[0]][];
        for (int column = 0; column < codes.length; column++) {
            spellings[column] = new Lists(readInts(in), readInts(in));
            codes[column] = readInts(in);
        }
        String[] vocabulary = words.isEmpty() ? new String[0] : words.split(" ", -1);
        return new FuzzyIndex(new Encoding(vocabulary, spellings, codes, profileOfRow), normalization, workers);
    }

    private static void writeInts(DataOutputStream out, int... ints) throws IOException {
        byte[] bytes = new byte[ints.length * Integer.BYTES];
        ByteBuffer.wrap(bytes).asIntBuffer().put(ints);
        writeBlock(out, bytes);
    }

    private static int[] readInts(DataInputStream in) throws IOException {
        byte[] bytes = readBlock(in);
        int[] ints = new int[bytes.length / Integer.BYTES];
        ByteBuffer.wrap(bytes).asIntBuffer().get(ints);
        return ints;
    }

    private static void writeBlock(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
        out.writeLong(checksum(bytes));
    }

    private static byte[] readBlock(DataInputStream in) throws IOException {
        byte[] bytes = in.readNBytes(Math.max(0, in.readInt()));
        if (in.readLong() != checksum(bytes)) {
            throw new IOException("the fuzzy index is damaged");
        }
        return bytes;
    }

    private static long checksum(byte[] bytes) {
        var crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
