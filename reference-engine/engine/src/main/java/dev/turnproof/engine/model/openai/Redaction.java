package dev.turnproof.engine.model.openai;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a provider's text fit for a log. A provider may echo the key whole, or only its two ends. */
final class Redaction {
    private static final int LONGEST = 1_000;
    private static final int END = 4;
    private static final int RUN = 8;
    private static final Pattern WORD = Pattern.compile("[^ \"']+");

    private Redaction() {}

    static String forLog(String text, String key) {
        String whole = key.isEmpty() ? text : text.replace(key, "[redacted]");
        String line = whole.substring(0, Math.min(whole.length(), LONGEST)).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
        List<String> pieces = piecesOf(key);
        return WORD.matcher(line)
                .replaceAll(word -> pieces.stream().anyMatch(word.group()::contains)
                        ? "[redacted]"
                        : Matcher.quoteReplacement(word.group()));
    }

    private static List<String> piecesOf(String key) {
        var pieces = new ArrayList<String>();
        if (key.length() > RUN) {
            pieces.add(key.substring(0, END));
            pieces.add(key.substring(key.length() - END));
        }
        for (int i = 0; i + RUN <= key.length(); i++) {
            pieces.add(key.substring(i, i + RUN));
        }
        return pieces;
    }
}
