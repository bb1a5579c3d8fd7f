package sluice.matching;

import java.text.Normalizer;
import java.util.Locale;

/**
 * Which differences between two texts do not count.
 *
 * @param ignorePunctuation apostrophes vanish and other marks part tokens; if false, marks are part of their token
 * @param delimiters characters that always part tokens, as white space does
 */
public record Normalization(
        boolean ignoreCase, boolean ignoreAccents, boolean ignoreWidth, boolean ignorePunctuation, String delimiters) {
    public static final Normalization DEFAULT = new Normalization(true, true, true, true, "");

    /** Letters with a stroke, and ligatures, which Unicode does not take apart. */
    private static final String WHOLE_LETTERS = "ßæÆœŒøØłŁđĐðÐþÞı";

    private static final String[] PLAIN_LETTERS = "ss ae AE oe OE o O l L d D d D th TH i".split(" ", -1);

    /** The text's tokens, parted by single spaces. A number keeps its sign and its decimal point. */
    public String apply(String text) {
        if (isNumber(text)) {
            return text;
        }
        String folded = isAscii(text) ? text : fold(text);
        if (ignoreCase) {
            folded = folded.toLowerCase(Locale.ROOT);
        }
        var tokens = new StringBuilder(folded.length());
        boolean parted = false;
        for (int i = 0; i < folded.length(); ) {
            int c = folded.codePointAt(i);
            i += Character.charCount(c);
            boolean mark = ignorePunctuation && !Character.isLetterOrDigit(c) && !isCombining(c);
            if (Character.isWhitespace(c) || Character.isSpaceChar(c) || delimiters.indexOf(c) >= 0) {
                parted = true;
            } else if (mark) {
                parted |= c != '\'' && c != '’';
            } else {
                if (parted && !tokens.isEmpty()) {
                    tokens.append(' ');
                }
                tokens.appendCodePoint(c);
                parted = false;
            }
        }
        return text.contentEquals(tokens) ? text : tokens.toString();
    }

    private String fold(String text) {
        String folded = Normalizer.normalize(text, ignoreWidth ? Normalizer.Form.NFKD : Normalizer.Form.NFD);
        if (ignoreAccents) {
            var plain = new StringBuilder();
            for (int i = 0; i < folded.length(); i++) {
                char c = folded.charAt(i);
                int whole = WHOLE_LETTERS.indexOf(c);
                if (whole >= 0) {
                    plain.append(PLAIN_LETTERS[whole]);
                } else if (c < 0x300 || c > 0x36f) { // Other scripts' combining marks are letters, not accents.
                    plain.append(c);
                }
            }
            folded = plain.toString();
        }
        return Normalizer.normalize(folded, Normalizer.Form.NFC);
    }

    static boolean isNumber(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        int point = text.indexOf('.');
        for (int i = start; i < text.length(); i++) {
            if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
                return false;
            }
        }
        return text.length() > start && point != text.length() - 1;
    }

    private static boolean isCombining(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }
}
