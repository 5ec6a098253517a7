package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.ArrayList;
import java.util.List;

/** Fills a transcript past the store's window, a turn at a time. */
public final class Windows {
    private static final int WIDEST = 200;

    private final TranscriptProbe probe;

    public Windows(Trial trial) {
        this.probe = new TranscriptProbe(trial);
    }

    public void dropOnlyTheOldest() {
        int window = probe.traits().window();
        if (window > WIDEST) {
            throw Undecided.notApplicable("the store declares no window of up to " + WIDEST + " messages");
        }
        boolean tools = probe.keeps(Ability.TOOL_MESSAGES);
        Key key = probe.newKey();
        probe.create(key);
        List<Entry> written = List.of();
        // Turns of uneven length, so that the window's edge falls on every kind of message.
        for (int turn = 0; written.size() < window + 20; turn++) {
            var messages = new ArrayList<>(List.of(Message.user("question " + turn)));
            for (int round = 0; tools && round < turn % 3; round++) {
                messages.addAll(Samples.toolRound(Samples.call("c" + turn + "-" + round, "rain"), "dry"));
            }
            messages.add(Message.assistant("answer " + turn));
            for (Entry entry : probe.samples().entries(messages)) {
                written = probe.extend(key, written, List.of(entry));
                if (written.size() >= window) {
                    judge(written, probe.load(key), window);
                }
            }
        }
    }

    private void judge(List<Entry> written, List<Entry> kept, int window) {
        // The longest turn has six messages, and a store may drop all of the one at the edge.
        int size = Math.min(written.size(), Math.max(kept.size(), window - 6));
        probe.compare(written.subList(written.size() - size, written.size()), kept);
        if (kept.get(0).message().role() == Role.TOOL) {
            throw probe.violation(
                    "the call with its result, or neither", "The window starts with a result whose call is gone.");
        }
    }
}
