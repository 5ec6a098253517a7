package dev.turnproof.tck.internal.store.story;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a property's stories are made of.
 *
 * @param nearIds whether scopes and ids nearly match, or are ordinary
 */
public record Cast(List<Intent.Kind> kinds, int scopes, int sessions, List<Via> instances, boolean nearIds) {
    public static Cast of(Port... ports) {
        return new Cast(Intent.Kind.of(ports), 1, 2, List.of(Via.FIRST), false);
    }

    public static Cast ofAllPorts() {
        return of(Port.values());
    }

    public Cast with(Intent.Kind... more) {
        return new Cast(Stream.concat(kinds.stream(), Stream.of(more)).toList(), scopes, sessions, instances, nearIds);
    }

    public Cast in(int scopes, int sessions) {
        return new Cast(kinds, scopes, sessions, instances, nearIds);
    }

    public Cast through(Via... instances) {
        return new Cast(kinds, scopes, sessions, List.of(instances), nearIds);
    }

    public Cast withNearIds() {
        return new Cast(kinds, scopes, sessions, instances, true);
    }
}
