package dev.turnproof.tck.internal.runtime.script.provider;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the Responses API keeps for later requests to refer to. It forgets what has gone unused longest. */
public final class StoredResponses {
    private static final int MOST = 50_000;

    private final Map<String, Response> responses = recent();
    private final Map<String, Supplier<JsonObject>> items = recent();

    /** The items that one request and its reply added to those of the previous response. */
    record Response(@Nullable Response previous, List<JsonObject> added) {
        List<JsonObject> allItems() {
            var chain = new ArrayDeque<Response>();
            for (Response response = this; response != null; response = response.previous) {
                chain.push(response);
            }
            return chain.stream().flatMap(response -> response.added.stream()).toList();
        }
    }

    synchronized void keep(String id, Response response) {
        responses.put(id, response);
    }

    /** An item is kept from its start, since a client may refer to one whose stream was cut. */
    synchronized void keepItem(String id, Supplier<JsonObject> item) {
        items.put(id, item);
    }

    synchronized Response response(String id) {
        return Optional.ofNullable(responses.get(id))
                .orElseThrow(() -> new JsonException("no response with the id " + id + " is stored"));
    }

    synchronized Optional<JsonObject> item(String id) {
        return Optional.ofNullable(items.get(id)).map(Supplier::get);
    }

    private static <V> Map<String, V> recent() {
        return new LinkedHashMap<>(16, 0.75f, true) {
            private static final long serialVersionUID = 1L;

            @Override
            protected boolean removeEldestEntry(Map.Entry<String, V> eldest) {
                return size() > MOST;
            }
        };
    }
}
