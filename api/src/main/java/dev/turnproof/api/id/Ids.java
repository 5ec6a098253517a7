package dev.turnproof.api.id;

import dev.turnproof.api.error.RejectedException;
import java.nio.charset.StandardCharsets;

/** The form of every scope and id: 1 to 255 bytes of UTF-8 without control characters. */
public final class Ids {
    private Ids() {}

    public static boolean isLegal(String id) {
        if (id.isEmpty() || id.length() > Limits.ID_BYTES) {
            return false;
        }
        if (isPrintableAscii(id)) {
            return true;
        }
        for (int i = 0; i < id.length(); ) {
            int c = id.codePointAt(i);
            if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
                return false;
            }
            i += Character.charCount(c);
        }
        return id.getBytes(StandardCharsets.UTF_8).length <= Limits.ID_BYTES;
    }

    /**
     * Returns the id if it is legal.
     *
     * @param what its name in the error, such as "session id"
     */
    public static String require(String what, String id) {
        if (!isLegal(id)) {
            throw new RejectedException(
                    "the " + what + " must be 1 to " + Limits.ID_BYTES + " bytes of UTF-8 without control characters");
        }
        return id;
    }

    private static boolean isPrintableAscii(String id) {
        for (int i = 0; i < id.length(); i++) {
            if (id.charAt(i) < ' ' || id.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }
}
