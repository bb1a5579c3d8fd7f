package sluice.engine.transfer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import sluice.sql.Mistake;

/** Refuses a workbook that would fill the heap or take for ever, before any of it is parsed. */
final class WorkbookLimits {
    static final long MAX_BYTES = 4L << 30;
    private static final int MAX_RATIO = 200;
    private static final int SMALL_BYTES = 8 << 20;

    /** A shared string is four tags, and costs the heap about 32 bytes more than its XML. */
    private static final int BYTES_PER_TAG = 8;

    private WorkbookLimits() {}

    static void require(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            long unpacked = zip.stream().mapToLong(ZipEntry::getSize).sum();
            if (unpacked < 0 || unpacked > Math.min(MAX_BYTES, Math.max(SMALL_BYTES, MAX_RATIO * Files.size(file)))) {
                throw new Mistake("It unpacks to more than 4 GB, or to more than " + MAX_RATIO
                        + " times its size, which is the limit for a workbook. Save it as CSV.");
            }
            for (ZipEntry part : Collections.list(zip.entries())) {
                try (InputStream bytes = zip.getInputStream(part)) {
                    inspect(part, bytes);
                }
            }
        }
    }

    /** The sizes that an archive states may be false, so each part is unpacked once, to no more than its stated size. */
    private static void inspect(ZipEntry part, InputStream bytes) throws IOException {
        String name = part.getName().toLowerCase(Locale.ROOT);
        boolean kept = name.endsWith(".xml") && (name.contains("sharedstrings") || name.contains("styles"));
        long room = Runtime.getRuntime().maxMemory() * 6 / 10;
        byte[] buffer = new byte[1 << 16];
        long size = 0;
        long tags = 0;
        long lastTag = 0;
        for (int length = bytes.read(buffer); length > 0; length = bytes.read(buffer)) {
            // Of a sheet only the longest stretch without a tag matters, so one tag a block is enough.
            for (int i = 0; i < length && (kept || lastTag <= size); i++) {
                if (buffer[i] == '<') {
                    tags++;
                    lastTag = size + i + 1;
                }
            }
            size += length;
            if (size > part.getSize() || (name.endsWith(".xml") && size - lastTag > Row.MAX_CHARACTERS)) {
                throw new Mistake(
                        "It holds more than it states, or a cell of more than 4 MB. Save it again, or as CSV.");
            }
            if (kept && part.getSize() + tags * BYTES_PER_TAG > room) {
                throw new Mistake("Its distinct texts need more than the " + (room >> 20)
                        + " MB that a workbook may use. Save it as CSV, or set SLUICE_JAVA_OPTS=-Xmx1g.");
            }
        }
    }
}
