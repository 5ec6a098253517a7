package dev.turnproof.engine.simulation;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.subscription.RunListener;
import java.util.ArrayList;
import java.util.List;

/** What the engines have told their clients. */
final class Promises {
    /** The two marks count commands, so they order calls that did not overlap. */
    record Prompt(String text, String runId, int askedAt, int acceptedAt) {}

    /** One subscription. */
    static final class Feed implements RunListener {
        final String runId;
        final World.Incarnation process;
        final List<RunEvent> events = new ArrayList<>();
        boolean ended;
        RuntimeException error;

        Feed(String runId, World.Incarnation process) {
            this.runId = runId;
            this.process = process;
        }

        @Override
        public void onEvents(List<RunEvent> page) {
            events.addAll(page);
        }

        @Override
        public void onEnd() {
            ended = true;
        }

        @Override
        public void onError(RuntimeException error) {
            this.error = error;
        }
    }

    final List<Prompt> prompts = new ArrayList<>();
    final List<String> refusedPrompts = new ArrayList<>();
    final List<Reply> answers = new ArrayList<>();
    final List<RunEvent> endings = new ArrayList<>();
    final List<TurnResult> results = new ArrayList<>();
    final List<Feed> feeds = new ArrayList<>();
    /** The keys that were current when a reset or delete was asked for, which was then acknowledged. */
    final List<String> retiredKeys = new ArrayList<>();
    /** The last acknowledged name, and those tried since. */
    final List<String> possibleNames = new ArrayList<>(List.of("first"));

    int keyChangesAsked;
    boolean deleted;
    int marks;
}
