package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.api.json.Json;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.FreshNames;
import dev.turnproof.tck.internal.explorer.run.Operation;
import dev.turnproof.tck.internal.explorer.run.Played;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.script.StreamShape;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.runtime.TestTool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a played conversation as a story. Its steps expect nothing, since every story is judged as the conversation was. */
final class StoryWriter {
    private final Map<Integer, TurnPlan> turns = new LinkedHashMap<>();
    private final UnaryOperator<String> requestIds = FreshNames.shortened("r");
    private final Map<Integer, Observation.Posture> postures = new HashMap<>();

    /** For each session, the hold of its latest turn that has one. */
    private final Map<Integer, String> holds = new HashMap<>();

    /** For each session, what names its calls that have not been waited for, oldest first. */
    private final Map<Integer, Deque<String>> started = new HashMap<>();

    private final List<String> steps = new ArrayList<>();

    StoryWriter(List<Played<ConversationCall, Observation>> history) {
        for (Played<ConversationCall, Observation> played : history) {
            played.move().disruption().ifPresent(what -> {
                steps.add(what.kind() == Disruption.Kind.KILL ? "kill" : "restart");
                started.clear();
                postures.replaceAll(
                        (session, posture) -> posture == Observation.Posture.HELD ? Observation.Posture.IDLE : posture);
            });
            played.operations().forEach(this::add);
        }
    }

    String write(Family family, String title) {
        var story = new StringBuilder("version: 1\nfamily: " + family + "\ntitle: " + quoted(title) + "\nmodel:\n");
        for (TurnPlan turn : turns.values()) {
            // A key of more than 1,024 characters has to be marked as one.
            story.append(
                    turn.prompt().length() > 150
                            ? "  ? " + quoted(turn.prompt()) + "\n  :\n"
                            : "  " + quoted(turn.prompt()) + ":\n");
            IntStream.range(0, Math.max(1, turn.replies().size()))
                    .forEach(step ->
                            story.append("    - ").append(reply(turn, step)).append('\n'));
        }
        story.append("steps:\n");
        steps.forEach(step -> story.append("  - ").append(step).append('\n'));
        return story.toString();
    }

    private void add(Operation<ConversationCall, Observation> made) {
        ConversationCall call = made.call();
        Observation seen = Objects.requireNonNullElseGet(
                made.reply(), () -> new Observation(List.of(), "", Observation.Posture.IDLE, false));
        boolean isSend = call.verb() == ConversationCall.Verb.SEND;
        if (seen.words().equals(Observation.LEFT_OUT) || !(isSend || postures.containsKey(call.session()))) {
            return;
        }
        Deque<String> open = started.computeIfAbsent(call.session(), unused -> new ArrayDeque<>());
        boolean comesToAHold =
                seen.posture() == Observation.Posture.HELD && postures.get(call.session()) != Observation.Posture.HELD;
        postures.put(call.session(), seen.posture());

        var keys = new ArrayList<String>();
        if (isSend) {
            TurnPlan turn = turns.computeIfAbsent(call.turn().number(), unused -> call.turn());
            if (turn.replies().stream().anyMatch(StoryWriter::isHeld)) {
                holds.put(call.session(), holdOf(turn));
            }
            boolean starts = seen.isPending() && call.actor() == ConversationCall.Actor.OWNER;
            keys.add((starts ? "start: " : "send: ") + quoted(turn.prompt()));
            if (starts) {
                open.add(turn.prompt());
            } else {
                keys.add("outcome: any");
            }
            if (!call.requestId().isEmpty()) {
                keys.add("requestId: " + quoted(requestIds.apply(call.requestId())));
            }
        } else if (call.verb() == ConversationCall.Verb.RELEASE) {
            steps.add("release: " + holds.get(call.session()));
        } else if (call.isAnswer()) {
            keys.add(
                    call.verb() == ConversationCall.Verb.ANSWER
                            ? "answer: " + quoted(String.valueOf(call.answer().text()))
                            : word(call.verb()) + ": ");
            if (comesToAHold) {
                open.addFirst(String.valueOf(holds.get(call.session())));
            } else {
                keys.add("outcome: any");
            }
        } else {
            keys.add(call.verb() == ConversationCall.Verb.FOLLOW ? "receive: rest" : word(call.verb()) + ": ");
        }
        if (!keys.isEmpty()) {
            steps.add(flow(Stream.concat(keys.stream(), options(made, comesToAHold && (isSend || call.isAnswer())))));
        }
        // A turn that was held returns first, and those that were queued behind it once the session is idle.
        boolean releases = call.verb() == ConversationCall.Verb.RELEASE && seen.posture() != Observation.Posture.HELD;
        for (; !open.isEmpty() && (releases || seen.posture() == Observation.Posture.IDLE); releases = false) {
            steps.add(flow(Stream.of("finish: " + quoted(open.remove()), "outcome: any")));
        }
    }

    private Stream<String> options(Operation<ConversationCall, Observation> made, boolean comesToAHold) {
        ConversationCall call = made.call();
        return Stream.of(
                        comesToAHold ? "until: " + holds.get(call.session()) : "",
                        call.stale() ? "question: earlier" : "",
                        "in: session" + call.session(),
                        call.actor() == ConversationCall.Actor.OWNER ? "" : "as: " + word(call.actor()),
                        made.via() == Via.SECOND ? "via: second" : "")
                .filter(option -> !option.isEmpty());
    }

    private static String reply(TurnPlan turn, int step) {
        PlannedReply reply = step < turn.replies().size() ? turn.replies().get(step) : PlannedReply.TEXT;
        if (reply.mishap() == PlannedReply.Mishap.REFUSED) {
            return "{fail: authentication}";
        }
        var keys = new ArrayList<String>();
        if (reply.hasText()) {
            keys.add("say: " + quoted(turn.said(step).get(0)));
            keys.add("thenSay: " + quoted(turn.said(step).get(1)));
        }
        var queries = new LinkedHashMap<String, List<String>>();
        for (int call = 0; call < reply.calls().size(); call++) {
            TestTool tool = reply.calls().get(call);
            boolean isLate = reply.calls().subList(0, call).stream().anyMatch(earlier -> earlier != TestTool.LOOKUP);
            String key = tool == TestTool.ASK_USER
                    ? "ask"
                    : tool == TestTool.LOOKUP && isLate ? "thenLookup" : tool.toolName();
            queries.computeIfAbsent(key, unused -> new ArrayList<>()).add(quoted(turn.query(step, call)));
        }
        queries.forEach((key, all) -> keys.add(key + ": " + all));
        if (isHeld(reply)) {
            keys.add((reply.heldCall() < 0
                            ? "hold: "
                            : reply.calls().get(reply.heldCall()) == TestTool.TRANSFER
                                    ? "holdTransfer: "
                                    : "holdTool: ")
                    + holdOf(turn));
        }
        keys.add(reply.failingCall() < 0 ? "" : "toolFails: " + quoted(turn.query(step, reply.failingCall())));
        keys.add(
                reply.mishap() == PlannedReply.Mishap.CUT_OFF
                        ? "cutOff: length"
                        : reply.mishap() == PlannedReply.Mishap.ERROR_MIDWAY ? "fail: request" : "");
        keys.add(turn.shapeOf(reply) == StreamShape.PLAIN ? "" : "shape: " + turn.shapeOf(reply));
        keys.add(turn.reusesIds() && !reply.calls().isEmpty() ? "callIds: reused" : "");
        return flow(keys.stream().filter(key -> !key.isEmpty()));
    }

    private static boolean isHeld(PlannedReply reply) {
        return reply.held() == PlannedReply.Held.IN_TEXT || reply.heldCall() >= 0;
    }

    private static String holdOf(TurnPlan turn) {
        return "hold" + turn.number();
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private static String flow(Stream<String> keys) {
        return keys.collect(Collectors.joining(", ", "{", "}"));
    }

    /** A JSON string is one in YAML too. */
    private static String quoted(String text) {
        return Show.visible(Json.of(text).toString());
    }
}
