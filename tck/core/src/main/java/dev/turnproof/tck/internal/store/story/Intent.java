package dev.turnproof.tck.internal.store.story;

import dev.turnproof.api.store.Port;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a story, in terms that stay meaningful when other steps are taken out.
 *
 * @param place picks the scope and the session id
 * @param instance picks the instance
 * @param detail seeds everything else about the call
 */
public record Intent(Kind kind, int place, int instance, int detail) {
    /** What a step does, and how often among the others. */
    public enum Kind {
        CREATE(Port.SESSIONS, 4),
        UPDATE(Port.SESSIONS, 4),
        APPEND(Port.SESSIONS, 2),
        DELETE(Port.SESSIONS, 2),
        READ(Port.SESSIONS, 3),
        LIST(Port.SESSIONS, 2),
        NEXT_PAGE(Port.SESSIONS, 2),
        APPEND_EVENTS(Port.EVENTS, 6),
        READ_EVENTS(Port.EVENTS, 4),
        PURGE_EVENTS(Port.EVENTS, 1),
        PUT(Port.ARTIFACTS, 4),
        READ_ARTIFACT(Port.ARTIFACTS, 2),
        LIST_ARTIFACTS(Port.ARTIFACTS, 2),
        PURGE_ARTIFACTS(Port.ARTIFACTS, 1),
        RESTART(null, 2),
        KILL(null, 1);

        final @Nullable Port port;
        final int weight;

        Kind(@Nullable Port port, int weight) {
            this.port = port;
            this.weight = weight;
        }

        public static List<Kind> of(Port... ports) {
            return Arrays.stream(values())
                    .filter(kind -> Arrays.asList(ports).contains(kind.port))
                    .toList();
        }
    }
}
