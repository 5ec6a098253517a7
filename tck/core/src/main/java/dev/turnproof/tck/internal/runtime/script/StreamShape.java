package dev.turnproof.tck.internal.runtime.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which a provider's reply can arrive. Those that differ only on the network act as plain without it. */
public enum StreamShape {
    /** One event for each scripted piece of text, and one for each call. */
    PLAIN,
    /** Text and arguments come a character at a time. */
    LETTERS,
    /** White space comes in pieces of its own, and empty pieces stand between the others. */
    BLANKS,
    /** Network chunks end within a line, within a character, and between an event's two line ends. */
    SPLIT_BYTES,
    /** Many events share a network chunk, and the last piece of text shares its event with the finish reason. */
    ONE_BURST,
    /** Lines end in CRLF, and keep-alives stand between the events. */
    LOOSE_FRAMING,
    /** The response ends in good order halfway through the text or the first call, with no finish reason. */
    BROKEN_OFF,
    /** The connection drops at that point. */
    RESET,
    /** The first attempt is refused as overloaded, and later ones get the reply. */
    FAILS_ONCE,
    /** The first attempt is {@link #RESET}, and later ones get the reply. */
    BREAKS_ONCE;

    /** The rest of a longer text stays one piece, so that a megabyte does not become a million events. */
    private static final int MOST_PIECES = 200;

    private static final Pattern LETTER = Pattern.compile("(?s).");
    private static final Pattern BLANK_OR_WORD = Pattern.compile("\\s|\\S+");

    /** Whether the first attempt brings the whole reply, so that nothing may change for a runtime. */
    public boolean keepsReply() {
        return !breaksOff(false) && this != FAILS_ONCE;
    }

    boolean breaksOff(boolean isRetry) {
        return this == BROKEN_OFF || this == RESET || (this == BREAKS_ONCE && !isRetry);
    }

    List<String> pieces(String text) {
        if (text.isEmpty() || (this != LETTERS && this != BLANKS)) {
            return List.of(text);
        }
        var pieces = new ArrayList<String>();
        Matcher piece = (this == LETTERS ? LETTER : BLANK_OR_WORD).matcher(text);
        int end = 0;
        while (pieces.size() < MOST_PIECES && piece.find()) {
            pieces.addAll(this == BLANKS ? List.of(piece.group(), "") : List.of(piece.group()));
            end = piece.end();
        }
        if (end < text.length()) {
            pieces.add(text.substring(end));
        }
        return pieces;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
