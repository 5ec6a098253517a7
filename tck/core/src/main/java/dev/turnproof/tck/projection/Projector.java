package dev.turnproof.tck.projection;

import dev.turnproof.api.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One client, from the text of an event to the view of a session's newest turn. One thread at a time calls it. */
public interface Projector {
    /**
     * Takes one event, as it came off that session's stream. It may throw only if the text is no event.
     *
     * @return what the client asks of the server because of it
     */
    List<Request> accept(String sessionId, String event);

    /** What the client shows, with the keys of {@link ViewField}. */
    JsonObject view(String sessionId);

    /** If not, the rules about requests are not applicable. */
    default boolean declaresRequests() {
        return true;
    }

    /** For a reducer that declares no requests. Each session starts from {@code initial}, which must not change. */
    static <S> Projector of(S initial, BiFunction<S, String, S> reduce, Function<S, JsonObject> view) {
        return new Projector() {
            private final Map<String, S> states = new HashMap<>();

            @Override
            public List<Request> accept(String sessionId, String event) {
                states.put(sessionId, reduce.apply(states.getOrDefault(sessionId, initial), event));
                return List.of();
            }

            @Override
            public JsonObject view(String sessionId) {
                return view.apply(states.getOrDefault(sessionId, initial));
            }

            @Override
            public boolean declaresRequests() {
                return false;
            }
        };
    }
}
