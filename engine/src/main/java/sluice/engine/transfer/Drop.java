package sluice.engine.transfer;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import sluice.sql.Mistake;

/**
 * A file that a job's source_file matches, as it stood when it was found.
 *
 * @param name its path from the operator's folder
 */
record Drop(String name, Path path, long size, Instant modified) {
    private static final String VARIABLE = "SLUICE_FILES";
    private static final Pattern UNFINISHED =
            Pattern.compile("(?is)(\\.|~\\$).*|.*\\.(tmp|part|partial|filepart|crdownload)");

    static Optional<String> folder() {
        return Optional.ofNullable(System.getProperty("sluice.files", System.getenv(VARIABLE)))
                .filter(root -> !root.isBlank());
    }

    /** In the order of their names. */
    static List<Drop> matching(String pattern) {
        String root = folder().orElseThrow(() -> new Mistake("The job has a source_file, but " + VARIABLE
                + " is not set. Set it to the folder that jobs may read."));
        String parent = pattern.substring(0, pattern.lastIndexOf('/') + 1);
        try {
            Folder folder = Folder.at(Path.of(root));
            Path directory =
                    folder.find(parent).filter(Files::isDirectory).orElseThrow(() -> outside("folder " + parent));
            List<Drop> drops = new ArrayList<>();
            try (DirectoryStream<Path> entries =
                    Files.newDirectoryStream(directory, pattern.substring(parent.length()))) {
                for (Path entry : entries) {
                    if (!UNFINISHED.matcher(entry.getFileName().toString()).matches() && !Files.isDirectory(entry)) {
                        String name = folder.root().relativize(entry).toString();
                        drops.add(at(
                                name,
                                folder.find(name)
                                        .filter(Files::isRegularFile)
                                        .orElseThrow(() -> outside("file " + name))));
                    }
                }
            }
            drops.sort(Comparator.comparing(Drop::name));
            return drops;
        } catch (java.util.regex.PatternSyntaxException e) {
            throw new Mistake("source_file is not a pattern such as orders_*.csv: " + e.getDescription() + ".");
        } catch (IOException e) {
            throw new UncheckedIOException("The files of " + pattern + " could not be listed: " + e, e);
        }
    }

    private static Mistake outside(String what) {
        return new Mistake("source_file: there is no " + what + " inside " + VARIABLE
                + ". Jobs read nothing outside it, even through a link.");
    }

    private static Drop at(String name, Path path) throws IOException {
        BasicFileAttributes file =
                Files.readAttributes(path, BasicFileAttributes.class, java.nio.file.LinkOption.NOFOLLOW_LINKS);
        return new Drop(
                name,
                path,
                file.size(),
                file.lastModifiedTime().toInstant().truncatedTo(java.time.temporal.ChronoUnit.MICROS));
    }

    void requireUnchanged() {
        try {
            if (equals(at(name, path))) {
                return;
            }
        } catch (IOException gone) {
            throw new Mistake(name + " was moved while it was being read. No file was taken.");
        }
        throw new Mistake(name + " is still being written. No file was taken, and the next run tries again.");
    }

    String checksum() {
        return checksum(size);
    }

    /** Whether the file is an earlier one, of whole lines, with more added. */
    boolean continues(long earlierSize, String earlierChecksum) {
        if (earlierSize >= size || earlierSize == 0 || !checksum(earlierSize).equals(earlierChecksum)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(path)) {
            bytes.skipNBytes(earlierSize - 1);
            return bytes.read() == '\n' || "\r\n".indexOf(bytes.read()) >= 0;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private UncheckedIOException unreadable(IOException cause) {
        return new UncheckedIOException(name + " could not be read: " + cause, cause);
    }

    private String checksum(long length) {
        try (FileChannel file = FileChannel.open(path);
                DigestOutputStream bytes =
                        new DigestOutputStream(OutputStream.nullOutputStream(), MessageDigest.getInstance("SHA-256"))) {
            long done = 0;
            while (done < Math.min(length, file.size())) {
                done += file.transferTo(done, length - done, Channels.newChannel(bytes));
            }
            return HexFormat.of().formatHex(bytes.getMessageDigest().digest());
        } catch (IOException e) {
            throw unreadable(e);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
