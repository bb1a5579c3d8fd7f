package sluice.engine.transfer;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import sluice.sql.Mistake;

/** The rows of delimited text. */
final class TextRows extends CsvCallbackHandler<Row> implements Rows {
    private static final int SAMPLE = 65_536;
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=([^\"\\x00\r\n])\"?(?=[\r\n])");

    /** The parser must have a quote. No field of decoded text starts with the second half of a surrogate pair. */
    private static final char NO_QUOTE = 0xDC00;

    private final Reader text;
    private final String delimiter;
    private final List<String> notices;
    private final Iterator<Row> records;
    private Row row = new Row();
    private boolean spansLines;
    private boolean metMergedRows;

    TextRows(Reader text, char delimiter, int skip, boolean quotes, List<String> notices) {
        this.delimiter = String.valueOf(delimiter);
        this.notices = notices;
        this.text = text;
        CsvReader<Row> reader = CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quotes ? '"' : NO_QUOTE)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(Row.MAX_CHARACTERS)
                .build(this, text);
        try {
            reader.skipLines(skip);
        } catch (CsvParseException tooFew) {
            throw new Mistake("It has no header after the " + skip + " lines to skip.");
        }
        records = reader.iterator();
    }

    static TextRows open(InputStream bytes, ReadOptions options, List<String> notices) throws IOException {
        // Bad bytes become NUL, which is always refused, and on its own line. The decoder's own error has no place.
        PushbackReader text = new PushbackReader(
                new InputStreamReader(
                        bytes,
                        options.encoding()
                                .newDecoder()
                                .onMalformedInput(CodingErrorAction.REPLACE)
                                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                                .replaceWith("\0")),
                SAMPLE);
        CharBuffer start = CharBuffer.allocate(SAMPLE);
        boolean whole = false;
        while (start.hasRemaining() && !whole) {
            whole = text.read(start) < 0;
        }
        String sample = start.flip().toString().replaceFirst("^\uFEFF", "");
        if (sample.indexOf(0) >= 0) {
            throw notText(sample.substring(0, sample.indexOf(0) + 1).lines().count());
        }
        text.unread(sample.toCharArray());
        Matcher declared = SEPARATOR_LINE.matcher(sample);
        boolean isDeclared = declared.lookingAt();
        int skip = Objects.requireNonNullElse(options.skip(), isDeclared ? 1 : 0);
        Character delimiter = options.delimiter();
        if (delimiter == null) {
            delimiter = isDeclared ? declared.group(1).charAt(0) : Delimiter.of(sample, whole, skip, options.quotes());
        }
        return new TextRows(text, delimiter, skip, options.quotes(), notices);
    }

    static Mistake notText(long line) {
        return new Mistake(
                "Line " + line + " holds a NUL, or bytes that are not text in the encoding used. The default is UTF-8;"
                        + " name another with --encoding, such as windows-1252 or UTF-16.");
    }

    @Override
    public boolean next(Row into) {
        row = into;
        try {
            return records.hasNext() && records.next() != null;
        } catch (CsvParseException e) {
            Throwable cause = ExceptionUtils.getRootCause(e);
            if (cause instanceof Mistake mistake) {
                throw mistake;
            }
            // The library's own words may quote the row.
            throw String.valueOf(cause.getMessage()).contains("buffer size")
                    ? Row.tooLong(row.line)
                    : new Mistake(
                            "Line " + row.line
                                    + " starts a row with a quote that is never closed, or with text after a closing quote."
                                    + " Inside quotes, write a quote twice. If quotes are ordinary characters in this file, say --no-quotes.");
        } catch (UncheckedIOException e) {
            throw new Mistake("It is damaged or cut short after line " + row.line + ": "
                    + ExceptionUtils.getRootCause(e).getMessage() + ".");
        }
    }

    @Override
    protected void beginRecord(long line) {
        row.start(line);
        spansLines = false;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        row.add(buffer, offset, length, quoted);
        for (int i = offset; quoted && !spansLines && i < offset + length; i++) {
            spansLines = buffer[i] == '\n' || buffer[i] == '\r';
        }
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        throw new IllegalStateException("comments are switched off");
    }

    @Override
    protected void setEmpty() {
        row.add("");
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return row.size;
    }

    @Override
    protected Row buildRecord() {
        if (spansLines && !metMergedRows && row.size > 1) {
            noticeMergedRows();
        }
        return row;
    }

    private void noticeMergedRows() {
        List<String> lines = String.join(delimiter, row.texts())
                .lines()
                .filter(line -> !line.isEmpty())
                .toList();
        if (lines.size() > 1
                && lines.stream().allMatch(line -> StringUtils.countMatches(line, delimiter) == row.size - 1)) {
            metMergedRows = true;
            notices.add(
                    "Quotes join %d lines from line %d into one row, though each looks like a whole row, and may do so again further on. If quotes are ordinary characters in this file, say --no-quotes."
                            .formatted(lines.size(), row.line));
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
