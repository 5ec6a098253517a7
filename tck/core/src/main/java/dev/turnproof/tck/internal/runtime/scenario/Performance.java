package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RunningCall;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.runtime.Activity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The state of a story while it runs. */
final class Performance {
    private final RuntimeProbe probe;
    private final Map<String, Chat> chats = new HashMap<>();
    private final Map<String, Chat> neighbours = new HashMap<>();
    private final Map<String, Hold> holds = new HashMap<>();
    private final Map<String, RunningCall> started = new HashMap<>();
    private final Map<String, RunningCall> latestStarted = new HashMap<>();
    private final Map<String, String> requestIds = new HashMap<>();
    private final Map<StoryCaller, List<Activity>> received = new HashMap<>();
    private int killsLeft;

    Performance(RuntimeProbe probe, int kills) {
        this.probe = probe;
        killsLeft = kills;
    }

    RuntimeProbe probe() {
        return probe;
    }

    ScriptedTools tools() {
        return probe.script().tools();
    }

    Chat chat(String session, boolean second) {
        return chats.computeIfAbsent(session, name -> probe.newChat(via(second)))
                .via(via(second));
    }

    Chat neighbourOf(String session, boolean second) {
        return neighbours
                .computeIfAbsent(session, name -> chat(name, second).neighbour())
                .via(via(second));
    }

    /** Steps that a kill follows run in a process of their own. */
    private Via via(boolean second) {
        return second ? Via.SECOND : killsLeft > 0 ? Via.CHILD : Via.FIRST;
    }

    Hold hold(String name) {
        return holds.computeIfAbsent(name, unused -> probe.script().hold());
    }

    void release(String name) {
        probe.script().step("kit", "release " + Show.text(name), "");
        hold(name).release();
    }

    void keep(String session, String prompt, RunningCall turn) {
        started.put(prompt, turn);
        latestStarted.put(session, turn);
    }

    void allowCancel(String session) {
        Optional.ofNullable(latestStarted.get(session)).ifPresent(RunningCall::allowCancel);
    }

    RunningCall pending(String prompt) {
        return Objects.requireNonNull(started.get(prompt));
    }

    /** The story's name for a request becomes an id that no other story has used. Names that are alike stay alike. */
    String requestId(String name) {
        String alike = requestIds.computeIfAbsent("", unused -> probe.newRequestId()) + "-" + name;
        boolean isPlain = name.matches("[\\w.-]{1,20}") && probe.limits().admitsId(alike);
        return requestIds.computeIfAbsent(name, unused -> isPlain ? alike : probe.newRequestId());
    }

    /** The events that this caller's reader has, whichever instance they came through. */
    List<Activity> received(StoryCaller caller) {
        return received.computeIfAbsent(
                new StoryCaller(caller.session(), caller.who(), false), unused -> new ArrayList<>());
    }

    void kill() {
        probe.kill();
        killsLeft--;
    }
}
