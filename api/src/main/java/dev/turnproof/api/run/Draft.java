package dev.turnproof.api.run;

import org.jspecify.annotations.Nullable;

/** The text of a reply that is still arriving. It is immutable, yet adding to it does not copy what came before. */
public final class Draft {
    public static final Draft EMPTY = new Draft(null, "");

    private final @Nullable Draft before;
    private final String piece;
    private final int length;

    private Draft(@Nullable Draft before, String piece) {
        this.before = before;
        this.piece = piece;
        this.length = piece.length() + (before == null ? 0 : before.length);
    }

    Draft plus(String text) {
        return new Draft(this, text);
    }

    public boolean isEmpty() {
        return length == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Draft draft && toString().equals(draft.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        var text = new char[length];
        for (Draft at = this; at != null; at = at.before) {
            at.piece.getChars(0, at.piece.length(), text, at.length - at.piece.length());
        }
        return new String(text);
    }
}
