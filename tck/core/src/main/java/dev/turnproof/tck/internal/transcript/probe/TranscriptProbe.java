package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.Json;
import dev.turnproof.tck.internal.explorer.CaseSteps;
import dev.turnproof.tck.internal.explorer.Explorer;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.internal.transcript.kind.TranscriptKind;
import dev.turnproof.tck.internal.transcript.spec.TranscriptState;
import dev.turnproof.tck.pipe.CommandFixture;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A rule's hold on a transcript store, through one instance. Every reply is judged by the spec. When the rule ends, all
 * that it wrote is read back once more, and then deleted.
 */
public final class TranscriptProbe {
    private final TranscriptKind kind;
    private final Explorer<TranscriptState, TranscriptCall, TranscriptReply> explorer;
    private final Execution<TranscriptState, TranscriptCall, TranscriptReply> execution;
    private final SampleEntries samples;
    private final Via via;

    public TranscriptProbe(Trial trial) {
        this.kind = new TranscriptKind(trial);
        this.explorer = new Explorer<>(trial, kind);
        this.execution = explorer.begin();
        this.samples = new SampleEntries();
        this.via = Via.FIRST;
        trial.afterRule(() -> execution.readBack(Via.FIRST, false));
    }

    private TranscriptProbe(
            TranscriptProbe rule,
            Execution<TranscriptState, TranscriptCall, TranscriptReply> execution,
            SampleEntries samples,
            Via via) {
        this.kind = rule.kind;
        this.explorer = rule.explorer;
        this.execution = execution;
        this.samples = samples;
        this.via = via;
    }

    public Trial trial() {
        return explorer.trial();
    }

    public Traits traits() {
        return kind.traits();
    }

    List<MessagePart<?>> parts() {
        return kind.parts();
    }

    public SampleEntries samples() {
        return samples;
    }

    public Execution<TranscriptState, TranscriptCall, TranscriptReply> execution() {
        return execution;
    }

    public CaseSteps<TranscriptState, TranscriptCall, TranscriptReply> steps() {
        return new CaseSteps<>(explorer, execution);
    }

    public TranscriptProbe via(Via other) {
        return new TranscriptProbe(this, execution, samples, other);
    }

    /** Runs steps that start from nothing, with a history of their own. */
    public void afresh(Consumer<TranscriptProbe> steps) {
        explorer.explore(own -> {
            steps.accept(new TranscriptProbe(this, own, new SampleEntries(), Via.FIRST));
            own.readBack(Via.FIRST, false);
        });
    }

    /** The same, once for every way that the interface has to write messages. */
    public void inEveryWay(BiConsumer<TranscriptProbe, Action> steps) {
        ways().forEach(way -> afresh(fresh -> steps.accept(fresh, way)));
    }

    /** Whether steps that start from nothing go as the spec says. If not, that is no failure of this rule. */
    boolean passes(Consumer<TranscriptProbe> steps) {
        var own = explorer.begin();
        boolean passed =
                own.unlessRefuted(() -> steps.accept(new TranscriptProbe(this, own, new SampleEntries(), Via.FIRST)));
        explorer.end(own);
        return passed;
    }

    public boolean has(Ability ability) {
        return traits().has(ability);
    }

    /** Ends the rule as not applicable unless the interface has all of these. */
    public void require(Ability... needed) {
        Stream.of(needed).forEach(ability -> requireThat(has(ability), ability.toString()));
    }

    public void requireThat(boolean offered, String what) {
        if (!offered) {
            throw Undecided.notApplicable(traits().name() + " cannot express " + what);
        }
    }

    public void requireSessions() {
        requireThat(trial().subject().fixture() instanceof SessionStates.Offered, "a session that its caller holds");
    }

    public void requireSameProcess() {
        requireThat(
                !(trial().subject().fixture() instanceof CommandFixture), "an object that is shared with the caller");
    }

    /** Whether the store keeps such messages when nothing about them is awkward. If not, another rule says so. */
    public boolean keeps(Ability messages) {
        return has(messages) && KeptContent.has(this, Objects.requireNonNull(MessageKind.OPTIONAL.get(messages)));
    }

    /** For a rule that would only repeat another's failure if the store dropped such messages altogether. */
    public void requireKept(Ability messages) {
        require(messages);
        if (!keeps(messages)) {
            throw Undecided.notApplicable("the store drops " + messages + ", which another rule reports");
        }
    }

    /** Every way that the interface has to write messages, the plainest first. */
    public List<Action> ways() {
        return Stream.of(Action.SAVE, Action.APPEND, Action.SAVE_IF)
                .filter(way -> has(
                        way == Action.SAVE ? Ability.SAVE : way == Action.APPEND ? Ability.APPEND : Ability.VERSIONS))
                .toList();
    }

    /** The number of messages, or as many as the store's window holds. */
    public int fit(int messages) {
        return Math.min(messages, traits().window());
    }

    /** A key that nobody has used, in this rule's scope. */
    public Key newKey() {
        return new Key(
                Collections.nCopies(traits().scopeParts().size(), kind.scope().id()), newName());
    }

    /** An ordinary id or part of a scope that nobody has used. */
    String newName() {
        return trial().claims().limits().id(trial().subject().uniqueName());
    }

    /** The same id in new scopes, each of which differs from the key's in one part. */
    public List<Key> inOtherScopes(Key key) {
        requireThat(!key.scope().isEmpty(), "a scope");
        return IntStream.range(0, key.scope().size())
                .mapToObj(part -> key.withScope(part, newName()))
                .toList();
    }

    /** What a correct store holds by now. */
    TranscriptState state(Key key) {
        return execution.states().getOrDefault(key, TranscriptState.NONE);
    }

    public TranscriptReply send(TranscriptCall call) {
        return execution.send(via, call);
    }

    public TranscriptReply send(Action action, Key key) {
        return send(TranscriptCall.of(action, key));
    }

    public void load(Key key) {
        send(Action.LOAD, key);
    }

    public void delete(Key key) {
        send(Action.DELETE, key);
    }

    /** Creates the transcript, where the interface has that step. */
    public void create(Key key) {
        if (has(Ability.CREATE)) {
            send(Action.CREATE, key);
        }
    }

    /** A new transcript with that many ordinary messages. */
    public Key start(int messages) {
        return start(samples.next(messages));
    }

    public Key start(List<Entry> entries) {
        Key key = newKey();
        write(ways().get(0), key, entries, Demand.USUAL);
        return key;
    }

    /** Adds ordinary messages after those that the transcript holds, as a turn would. */
    public void extend(Key key, int messages) {
        extend(has(Ability.APPEND) ? Action.APPEND : Action.SAVE, key, samples.next(messages), Demand.USUAL);
    }

    /** The same in that way. Appends go one at a time, since only those have to be atomic. */
    public boolean extend(Action way, Key key, List<Entry> more, Demand demand) {
        return way == Action.APPEND
                ? more.stream().allMatch(entry -> write(way, key, List.of(entry), demand))
                : write(way, key, SampleEntries.join(state(key).entries(), more), demand);
    }

    /** Makes one write, after a create and a read of the version where it needs those. False if it was refused. */
    public boolean write(Action way, Key key, List<Entry> entries, Demand demand) {
        TranscriptCall call = TranscriptCall.of(way, key).with(demand);
        if (has(Ability.CREATE)
                && !state(key).exists()
                && send(call.with(Action.CREATE)).isFailure()) {
            return false;
        }
        TranscriptReply version =
                way == Action.SAVE_IF ? send(call.with(Action.VERSION)) : TranscriptReply.of(Json.of(0));
        return !version.isFailure()
                && send(call.with(entries).with(version.value().asLong())).isAccepted();
    }

    public void disrupt(Disruption disruption) {
        steps().disrupt(disruption);
    }

    /** Reads everything that has been written. */
    public void readBack() {
        execution.readBack(via, true);
    }
}
