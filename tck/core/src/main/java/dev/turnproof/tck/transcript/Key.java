package dev.turnproof.tck.transcript;

import java.util.ArrayList;
import java.util.List;

/**
 * Names a transcript.
 *
 * @param scope one value for each name given to {@link Traits#scopedBy}, and none otherwise
 */
public record Key(List<String> scope, String id) {
    public Key {
        scope = List.copyOf(scope);
    }

    public Key withId(String id) {
        return new Key(scope, id);
    }

    /** The same id, with one part of the scope changed. */
    public Key withScope(int part, String value) {
        var changed = new ArrayList<>(scope);
        changed.set(part, value);
        return new Key(changed, id);
    }
}
