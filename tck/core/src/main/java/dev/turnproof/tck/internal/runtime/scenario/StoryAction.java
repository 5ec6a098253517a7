package dev.turnproof.tck.internal.runtime.scenario;

import java.util.EnumSet;
import java.util.List;

/** What a step can do, and the other keys that may stand beside it. */
enum StoryAction {
    SEND("send", "in", "as", "via", "requestId", "outcome", "reply"),
    START("start", "in", "via", "requestId", "until"),
    RELEASE("release"),
    FINISH("finish", "outcome", "reply"),
    ANSWER("answer", "in", "as", "via", "question", "until", "outcome", "reply"),
    APPROVE("approve", "in", "as", "via", "question", "until", "outcome", "reply"),
    DENY("deny", "in", "as", "via", "question", "until", "outcome", "reply"),
    CANCEL("cancel", "in", "as", "via"),
    DELETE("delete", "in", "as", "via"),
    LOOK("look", "in", "as", "via"),
    RESTART("restart"),
    KILL("kill"),
    RECEIVE("receive", "in", "as", "via"),
    SHOWS("shows", "in", "as"),
    HISTORY("history", "in", "as", "via"),
    OUTCOMES("outcomes", "in", "via"),
    MODEL_SAW("modelSaw"),
    MODEL_CALLS("modelCalls"),
    TOOL_RUNS("toolRuns");

    private final String key;
    private final String options;

    StoryAction(String key, String... options) {
        this.key = key;
        this.options = String.join(" ", options);
    }

    /** Its own key first. */
    List<String> keys() {
        return List.of((key + " " + options).split(" "));
    }

    boolean takesValue() {
        return !EnumSet.of(APPROVE, DENY, CANCEL, DELETE, LOOK, RESTART, KILL).contains(this);
    }

    @Override
    public String toString() {
        return key;
    }
}
