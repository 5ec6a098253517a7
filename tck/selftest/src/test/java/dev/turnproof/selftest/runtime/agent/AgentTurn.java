package dev.turnproof.selftest.runtime.agent;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.runtime.Activity;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One turn of a {@link SmallAgent}, as it is stored. */
final class AgentTurn implements Serializable {
    private static final long serialVersionUID = 1L;

    final String id = UUID.randomUUID().toString();
    final String prompt;
    final @Nullable String requestId;
    private final ArrayList<String> messages = new ArrayList<>();
    private final ArrayList<String[]> events = new ArrayList<>();

    /** Absent while it runs. */
    @Nullable
    Outcome outcome;

    @Nullable
    String questionId;

    /** The arguments of the transfer that is running. */
    @Nullable
    String transferring;

    boolean wasQueued;

    AgentTurn(String prompt, @Nullable String requestId) {
        this.prompt = prompt;
        this.requestId = requestId;
        add(Message.user(prompt));
    }

    boolean isOpen() {
        return outcome == null || outcome == Outcome.WAITING;
    }

    List<Message> messages() {
        return messages.stream()
                .map(json -> Message.fromJson(JsonObject.parse(json)))
                .toList();
    }

    void add(Message message) {
        messages.add(message.toJson().toString());
    }

    void cutTexts(int length) {
        List<Message> whole = messages();
        messages.clear();
        whole.forEach(message -> add(
                message.text().length() <= length
                        ? message
                        : new Message(
                                message.role(),
                                message.text().substring(0, length),
                                message.toolCalls(),
                                message.toolCallId(),
                                null,
                                message.metadata())));
    }

    void addResult(ToolCall call, String text) {
        add(new Message(Role.TOOL, text, List.of(), call.id(), null, JsonObject.EMPTY));
        show(Activity.Kind.TOOL_RESULT, text);
    }

    List<ToolCall> lastCalls() {
        return replies().isEmpty()
                ? List.of()
                : replies().get(replies().size() - 1).toolCalls();
    }

    /** Those of the last reply that have no result yet. */
    List<ToolCall> openCalls() {
        List<Message> all = messages();
        int reply = all.stream().map(Message::role).toList().lastIndexOf(Role.ASSISTANT);
        return lastCalls().stream()
                .filter(call ->
                        all.stream().skip(reply).noneMatch(message -> call.id().equals(message.toolCallId())))
                .toList();
    }

    List<Message> replies() {
        return messages().stream()
                .filter(message -> message.role() == Role.ASSISTANT)
                .toList();
    }

    void show(Activity.Kind kind, String text) {
        events.add(new String[] {kind.name(), text});
    }

    Stream<Activity> events() {
        return IntStream.range(0, events.size())
                .mapToObj(at ->
                        new Activity(id + ":" + at, id, Activity.Kind.valueOf(events.get(at)[0]), events.get(at)[1]));
    }

    void end(Outcome how) {
        endSilently(how);
        show(Activity.Kind.ENDED, how.toString());
    }

    void endSilently(Outcome how) {
        openCalls().forEach(call -> addResult(call, "No result: the turn was " + how));
        outcome = how;
    }
}
