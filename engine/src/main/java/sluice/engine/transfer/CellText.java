package sluice.engine.transfer;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;
import sluice.sql.Mistake;

/** A workbook's cell as text. A format may add zeros or make a date, but never takes a digit away. */
final class CellText {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern TO_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");
    private static final MathContext EXCEL_DIGITS = new MathContext(15);
    private static final int LAST_DAY = 2_958_466;

    private final Map<Integer, Format> formats = new HashMap<>();

    private enum Kind {
        NUMBER,
        DATE,
        TIME,
        ELAPSED,
        TIMESTAMP
    }

    /** @param mask such as 00000 or 000-0000, or empty */
    private record Format(Kind kind, String mask, int decimals) {
        static Format of(int id, @Nullable String code) {
            if (code == null) {
                // East Asian date and time formats are built in, under these numbers.
                return new Format(
                        id == 32 || id == 33
                                ? Kind.TIME
                                : (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? Kind.DATE : Kind.NUMBER,
                        "",
                        0);
            }
            String plain = code.toLowerCase(Locale.ROOT)
                    .replaceAll("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm", "")
                    .replaceFirst(";.*", "")
                    .strip();
            boolean time = plain.matches(".*[hs\\[].*");
            if (plain.matches(".*[yd].*") || (!time && plain.contains("m"))) {
                return new Format(time ? Kind.TIMESTAMP : Kind.DATE, "", 0);
            }
            Matcher decimals = Pattern.compile("[^.%e]*\\.(0+)[^%e]*").matcher(plain);
            return new Format(
                    plain.contains("[") ? Kind.ELAPSED : time ? Kind.TIME : Kind.NUMBER,
                    mask(code),
                    decimals.matches() ? decimals.group(1).length() : 0);
        }

        /** Only digits and separators, from a leading zero on. With words or a currency it is a plain number. */
        private static String mask(String code) {
            String shown = code.replaceAll("\\[[^]]*]|[_*].|[\\\\\"]|;.*", "").strip();
            return shown.matches("\\(?0[-0# ()/]*[0#]|0[0#]*(\\.[0#]+){2,}")
                            && !shown.matches("[0#]+ [0#]+/[0#]+|[0#]/[0#]+")
                    ? shown.replace('#', '0')
                    : "";
        }
    }

    String of(Cell cell) {
        Object value = cell.getValue();
        if (value instanceof BigDecimal number) {
            Integer id = cell.getDataFormatId();
            return number(
                    cell,
                    number,
                    formats.computeIfAbsent(id == null ? 0 : id, key -> Format.of(key, cell.getDataFormatString())));
        }
        if (value instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        if (cell.getType() == CellType.FORMULA && cell.getRawValue() == null) {
            throw Formulas.unsaved(cell);
        }
        String text = cell.getText();
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                : text;
    }

    /** Text as a workbook must hold it, since XML has no control characters. */
    static String escaped(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '_' || c >= 0xFFFE) {
                return TO_ESCAPE
                        .matcher(text)
                        .replaceAll(
                                found -> "_x%04X_".formatted((int) found.group().charAt(0)));
            }
        }
        return text;
    }

    private static String number(Cell cell, BigDecimal stored, Format format) {
        if (Math.abs(stored.scale()) > 400) {
            throw new Mistake("Cell " + cell.getAddress() + " holds a number that no spreadsheet can.");
        }
        double days = stored.doubleValue();
        if (Math.abs(days) < LAST_DAY && (format.kind == Kind.ELAPSED || (format.kind == Kind.TIME && days < 1))) {
            long millis = Math.round(Math.abs(days) * 86_400_000);
            return (days < 0 && millis > 0 ? "-" : "")
                    + "%02d:%02d:%02d".formatted(millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60)
                    + (millis % 1000 == 0 ? "" : ".%03d".formatted(millis % 1000));
        }
        if (format.kind != Kind.NUMBER && days >= 0 && days < LAST_DAY) {
            LocalDateTime moment = cell.asDate();
            return format.kind == Kind.DATE && moment.toLocalTime().toNanoOfDay() == 0
                    ? moment.toLocalDate().toString()
                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ');
        }
        // Digits past the fifteenth are the noise of binary fractions: 1.1 is stored as 1.1000000000000001.
        BigDecimal number = stored.scale() > 0 ? stored.round(EXCEL_DIGITS).stripTrailingZeros() : stored;
        String digits =
                number.setScale(Math.max(number.scale(), format.decimals)).toPlainString();
        return format.mask.isEmpty() || number.signum() < 0 || number.scale() > 0
                ? digits
                : masked(digits, format.mask);
    }

    private static String masked(String digits, String mask) {
        char[] shown = mask.toCharArray();
        int left = digits.length();
        for (int i = shown.length - 1; i >= 0 && left > 0; i--) {
            if (shown[i] == '0') {
                shown[i] = digits.charAt(--left);
            }
        }
        return digits.substring(0, left) + new String(shown);
    }
}
