package dev.turnproof.engine.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Everything that the store has ever committed, which purges do not erase. */
final class Ledger {
    /** By storage key and run. A log that is written again after a purge starts over. */
    final Map<String, Map<String, List<RunEvent>>> logs = new LinkedHashMap<>();

    final Map<String, String> keyOfRun = new HashMap<>();
    final Set<String> keys = new LinkedHashSet<>();
    final Set<String> purged = new HashSet<>();
    final Set<RunEvent> events = new HashSet<>();
    String key = "";

    void wrote(Session session) {
        JsonObject head = session.json();
        key = head.string("storageKey");
        keys.add(key);
        Stream.concat(Stream.ofNullable(head.get("activeTurn")), head.array("queue").items().stream())
                .flatMap(turn -> turn.asObject().array("runIds").items().stream())
                .forEach(runId -> keyOfRun.put(runId.asString(), key));
    }

    void appended(String key, String runId, EventBatch batch) {
        List<RunEvent> log = logs.computeIfAbsent(key, unused -> new LinkedHashMap<>())
                .computeIfAbsent(runId, unused -> new ArrayList<>());
        if (batch.firstSeq() == 1) {
            log.clear();
        }
        for (StoredEvent stored : batch.events()) {
            RunEvent event = RunEvent.fromJson(stored.json());
            log.add(event);
            events.add(event);
            assertThat(event.terminal())
                    .as("a terminal event closes its log, and no other does")
                    .isEqualTo(batch.close() && event.seq() == batch.lastSeq());
        }
    }

    /** The events of these runs under the current key. */
    List<RunEvent> of(List<String> runIds) {
        return runIds.stream()
                .flatMap(runId -> logs.getOrDefault(key, Map.of()).getOrDefault(runId, List.of()).stream())
                .toList();
    }
}
