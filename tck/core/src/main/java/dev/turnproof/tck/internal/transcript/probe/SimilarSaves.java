package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.stream.Stream;

/** Saves lists that differ from an earlier one as little as can be, which shows a store that tries to save work. */
public record SimilarSaves(TranscriptProbe probe) {
    /** They have one length and one {@code hashCode}. */
    private static final List<String> TEXTS = List.of("Aa", "BB");

    public SimilarSaves(Trial trial) {
        this(new TranscriptProbe(trial));
    }

    public void follow() {
        probe.require(Ability.SAVE);
        Via other = probe.trial().claims().has(Capability.SHARED) ? Via.SECOND : Via.FIRST;
        List<Message> end = List.of(Message.user("same"));
        for (MessageKind kind : KeptContent.kinds(probe).values()) {
            List<Message> one = kind.with(TEXTS.get(0));
            List<Message> twin = kind.with(TEXTS.get(1));
            List<Message> bare = MessageKind.of(one.get(0).role())
                    .with(one.get(0).text().isEmpty() ? "text" : one.get(0).text());
            // An edit in the middle and at each end, and a window that slides over equal messages.
            inTurn(
                    Via.FIRST,
                    Stream.of(
                                    List.of(end, one, end),
                                    List.of(end, twin, end),
                                    List.of(end, bare, end),
                                    List.of(one, end),
                                    List.of(twin, end),
                                    List.of(end, one),
                                    List.of(end, twin),
                                    List.of(one, end, one),
                                    List.of(end, one, end),
                                    List.of(end, end, end),
                                    List.of(end, end))
                            .map(pieces -> pieces.stream().flatMap(List::stream).toList())
                            .toList());
        }
        inTurn(Via.FIRST, List.of(end, List.of(Message.assistant("same")), end));
        inTurn(other, List.of(end, List.of(Message.user("other")), end));
        for (Via deleter : List.of(Via.FIRST, other)) {
            probe.afresh(store -> {
                List<Entry> entries = store.samples().next(2);
                Key key = store.start(entries);
                store.via(deleter).delete(key);
                store.write(Action.SAVE, key, entries, Demand.USUAL);
                store.via(other).load(key);
            });
        }
    }

    /** Every second save goes through the other instance, which also reads each. */
    private void inTurn(Via other, List<List<Message>> saves) {
        probe.afresh(store -> {
            Key key = store.newKey();
            for (int i = 0; i < saves.size(); i++) {
                store.via(i % 2 == 0 ? Via.FIRST : other)
                        .write(Action.SAVE, key, store.samples().entries(saves.get(i)), Demand.USUAL);
                store.via(other).load(key);
            }
        });
    }
}
