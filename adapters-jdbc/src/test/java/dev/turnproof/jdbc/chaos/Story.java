package dev.turnproof.jdbc.chaos;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.ASK_USER;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;

import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.Reply;
import java.util.List;

/** How a turn goes. A prompt starts with its story's name, so any node can play any step of it. */
enum Story {
    PLAIN,
    TOOL,
    /** Runs a tool, parks on a question, and runs another after the answer. */
    QUESTION,
    /** Streams a little and then waits to be cancelled. */
    STALL;

    static final String LAST_WORDS = "That is all.";

    static Story of(String prompt) {
        return valueOf(prompt.substring(0, prompt.indexOf(' ')));
    }

    String prompt(String unique) {
        return name() + " " + unique;
    }

    /** The queries of the tools that a completed turn has run. */
    List<String> queries(String prompt) {
        return switch (this) {
            case PLAIN, STALL -> List.of();
            case TOOL -> List.of(prompt + " first");
            case QUESTION -> List.of(prompt + " first", prompt + " second");
        };
    }

    Reply[] steps(String prompt) {
        List<Reply> tools = queries(prompt).stream()
                .map(query -> reply().text("Let ", "me ", "see. ").call(LOOKUP, query))
                .toList();
        Reply last = reply().text(LAST_WORDS.split("(?<= )"));
        return switch (this) {
            case PLAIN -> new Reply[] {last};
            case TOOL -> new Reply[] {tools.get(0), last};
            case QUESTION -> new Reply[] {tools.get(0), reply().call(ASK_USER, "Go on?"), tools.get(1), last};
            case STALL -> new Reply[] {reply().text("Well").hold(new Hold())};
        };
    }
}
