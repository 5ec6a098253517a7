package dev.turnproof.tck.http.internal.agui;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * What the clients of one agent remember, which outlives a restart of its server. Each scope is a client of its own, so
 * a stranger knows ids and nothing else.
 */
public final class AgUiThreads {
    private final Map<List<Object>, ClientThread> threads = new ConcurrentHashMap<>();
    private final Map<String, JsonObject> interrupts = new ConcurrentHashMap<>();
    private volatile boolean serverKeepsMessages = true;
    private volatile boolean offersLookup;
    private volatile String version = "";

    /** A run that waits, and the answers that it has so far. One resume must carry them all. */
    record Pause(
            JsonObject input, List<JsonObject> interrupts, Map<String, JsonObject> answers, AtomicInteger resumes) {}

    /** One client's side of one thread. Its monitor guards its fields. */
    static final class ClientThread {
        final Map<String, Pause> pauses = new HashMap<>();
        List<JsonObject> settled = List.of();
        Json state = JsonObject.EMPTY;

        @Nullable
        Pause open;

        @Nullable
        AgUiRuntime settledBy;

        int prompts;
    }

    ClientThread of(Scope scope, String threadId) {
        return threads.computeIfAbsent(List.of(scope, threadId), unused -> new ClientThread());
    }

    void note(JsonObject interrupt) {
        interrupts.put(interrupt.string("id"), interrupt);
    }

    /** With its schema if anybody has seen it, so that a stranger's answer is as well-formed as the owner's. */
    JsonObject interrupt(String id) {
        return interrupts.getOrDefault(id, JsonObject.EMPTY.with("id", id));
    }

    public boolean serverKeepsMessages() {
        return serverKeepsMessages;
    }

    public void letClientKeepMessages() {
        serverKeepsMessages = false;
    }

    boolean offersLookup() {
        return offersLookup;
    }

    /** Whether runs offer {@code lookup} as a tool of the front end, which the driver then runs. */
    public void offerLookup(boolean offers) {
        offersLookup = offers;
    }

    /** What the server last said that it speaks, or nothing. */
    public String version() {
        return version;
    }

    void noteVersion(String version) {
        this.version = version;
    }
}
