package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.runtime.TestTool;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the model does in one step of a generated turn.
 *
 * @param speaks whether it has text, which a reply without calls always has
 */
record PlannedReply(boolean speaks, List<TestTool> calls, Held held, Mishap mishap) {
    static final PlannedReply TEXT = calling();

    /** Where it waits until it is released. */
    enum Held {
        NOWHERE,
        IN_TEXT,
        /** In the last transfer, or else in the first lookup. */
        IN_TOOL
    }

    /** {@code toString()} words it as a need. */
    enum Mishap {
        NONE("no mishap"),
        TOOL_FAILS("a tool that throws"),
        REFUSED("a model call that is refused"),
        ERROR_MIDWAY("an error in mid-reply"),
        CUT_OFF("a reply cut at the token limit"),
        BROKEN_OFF("a stream that breaks off"),
        FAILS_ONCE("a model call that fails once"),
        BREAKS_ONCE("a stream that breaks once");

        private final String words;

        Mishap(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    static PlannedReply calling(TestTool... calls) {
        return new PlannedReply(false, List.of(calls), Held.NOWHERE, Mishap.NONE);
    }

    PlannedReply speaking(boolean speaks) {
        return new PlannedReply(speaks, calls, held, mishap);
    }

    PlannedReply withCalls(List<TestTool> calls) {
        return new PlannedReply(speaks, List.copyOf(calls), held, mishap);
    }

    PlannedReply held(Held held) {
        return new PlannedReply(speaks, calls, held, mishap);
    }

    PlannedReply with(Mishap mishap) {
        return new PlannedReply(speaks, calls, held, mishap);
    }

    boolean hasText() {
        return speaks || calls.isEmpty();
    }

    /** The place of the call that is held, or -1. */
    int heldCall() {
        return held != Held.IN_TOOL
                ? -1
                : calls.contains(TestTool.TRANSFER)
                        ? calls.lastIndexOf(TestTool.TRANSFER)
                        : calls.indexOf(TestTool.LOOKUP);
    }

    /** The place of the call whose tool throws, or -1. */
    int failingCall() {
        return mishap == Mishap.TOOL_FAILS ? calls.indexOf(TestTool.LOOKUP) : -1;
    }

    JsonObject toJson() {
        return JsonObject.EMPTY
                .with("speaks", speaks)
                .with("calls", JsonArray.of(calls, tool -> Json.of(tool.name())))
                .with("held", held.name())
                .with("mishap", mishap.name());
    }

    static PlannedReply fromJson(JsonObject json) {
        return new PlannedReply(
                json.bool("speaks"),
                json.array("calls").items().stream()
                        .map(name -> TestTool.valueOf(name.asString()))
                        .toList(),
                Held.valueOf(json.string("held")),
                Mishap.valueOf(json.string("mishap")));
    }

    @Override
    public String toString() {
        String does = Stream.concat(
                        hasText() ? Stream.of("text") : Stream.empty(),
                        calls.stream().map(TestTool::toolName))
                .collect(Collectors.joining("+"));
        return does
                + (held == Held.NOWHERE ? "" : held == Held.IN_TEXT ? " (held)" : " (tool held)")
                + (mishap == Mishap.NONE ? "" : " (" + mishap + ")");
    }
}
