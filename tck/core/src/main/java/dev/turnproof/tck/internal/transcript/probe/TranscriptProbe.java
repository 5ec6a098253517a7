package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.TranscriptView;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A transcript store as a rule sees it. Its own calls go through the first instance. */
public final class TranscriptProbe extends Caller {
    private final Trial trial;
    private final Case shared;
    private final Samples samples;

    public TranscriptProbe(Trial trial) {
        this(trial, new Case(trial));
    }

    private TranscriptProbe(Trial trial, Case shared) {
        super(shared, Via.FIRST);
        this.trial = trial;
        this.shared = shared;
        this.samples = new Samples(trial);
    }

    public Trial trial() {
        return trial;
    }

    public Traits traits() {
        return shared.traits();
    }

    public Samples samples() {
        return samples;
    }

    Case shared() {
        return shared;
    }

    public boolean has(Ability ability) {
        return traits().has(ability);
    }

    /** Ends the rule as not applicable unless the interface has all of these. */
    public void require(Ability... needed) {
        for (Ability ability : needed) {
            requireThat(has(ability), ability.toString());
        }
    }

    public void requireThat(boolean offered, String what) {
        if (!offered) {
            throw Undecided.notApplicable(traits().name() + " cannot express " + what);
        }
    }

    /** Every way that the interface has to write messages. */
    public List<Action> writes() {
        return shared.writes();
    }

    /** The number of messages, or as many as the store's window holds. */
    public int fit(int messages) {
        return Math.min(messages, traits().window());
    }

    /** A key that nobody has used, in this rule's scope. */
    public Key newKey() {
        return new Key(
                Collections.nCopies(traits().scopeParts().size(), shared.scope().id()), newName());
    }

    /** An ordinary id or part of a scope that nobody has used. */
    String newName() {
        return shared.wording()
                .aliases()
                .add(trial.claims().limits().id(trial.subject().uniqueName()));
    }

    /** A new transcript with these messages. */
    public Key start(List<Entry> entries) {
        Key key = newKey();
        start(key, entries);
        return key;
    }

    public Caller via(Via via) {
        return new Caller(shared, via);
    }

    /** Starts a case whose failure shows none of the calls before it. */
    public void newCase() {
        shared.history().clear();
        samples.restartTexts();
    }

    public void note(String event) {
        shared.history().note(event);
    }

    public void restart() {
        shared.instances().restart(trial);
        note("close and reopen");
    }

    /** Whether the store keeps such messages when nothing about them is awkward. If not, another rule says so. */
    public boolean keeps(Ability kind) {
        if (!has(kind)) {
            return false;
        }
        List<Entry> entries = samples.entries(
                switch (kind) {
                    case TOOL_MESSAGES -> Samples.toolRound(Samples.call("c1", "rain"), "dry");
                    case METADATA -> List.of(Samples.signed("abc"));
                    default -> List.of(Message.system("Be brief."));
                });
        Key key = newKey();
        boolean kept = tryStart(key, entries)
                && Comparison.difference(entries, load(key)).isEmpty();
        newCase();
        return kept;
    }

    /** For a rule that would only repeat another's failure if the store dropped such messages altogether. */
    public void requireKept(Ability kind) {
        require(kind);
        if (!keeps(kind)) {
            throw Undecided.notApplicable("the store drops " + kind + ", which another rule reports");
        }
    }

    /** The same id in new scopes, each of which differs from the key's in one part. */
    public List<Key> inOtherScopes(Key key) {
        requireThat(!key.scope().isEmpty(), "a scope");
        return IntStream.range(0, key.scope().size())
                .mapToObj(part -> key.withScope(part, newName()))
                .toList();
    }

    /** Two instances take turns, and each has read the transcript before the other changes it. */
    public void sharesWith(Via via) {
        Caller other = via(via);
        Key key = newKey();
        other.expect(key, List.of());
        List<Entry> held = samples.next(1);
        start(key, held);
        for (Caller writer : List.of(other, this, other)) {
            other.expect(key, held);
            expect(key, held);
            held = writer.extend(key, held, samples.next(1));
        }
        expect(key, held);
        other.delete(key);
        expect(key, List.of());
    }

    /** Has the fixture damage a transcript, with no instance open that could still have it in a cache. */
    public void corrupt(Key key) throws Exception {
        if (trial.claims().has(Capability.DURABLE)) {
            shared.instances().restart(trial);
        }
        TranscriptView.fixture(trial.subject().fixture())
                .corrupt(trial.subject().storage(), key);
        note("damage what is stored");
    }

    /** Runs the check on all of the parts. If that fails, the failure of one part or two is reported instead. */
    <T> void narrow(List<T> parts, int fewest, Consumer<List<T>> check) {
        try {
            newCase();
            check.accept(parts);
        } catch (Violation whole) {
            for (int last = fewest - 1; last < parts.size(); last++) {
                for (int first = 0; first < (fewest == 1 ? 1 : last); first++) {
                    shared.deleteAll();
                    newCase();
                    check.accept(fewest == 1 ? List.of(parts.get(last)) : List.of(parts.get(first), parts.get(last)));
                }
            }
            throw whole;
        }
    }
}
