package dev.turnproof.tck.internal.transcript.state;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.explorer.CaseSteps;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.internal.transcript.kind.TranscriptKind;
import dev.turnproof.tck.internal.transcript.probe.SampleEntries;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A rule's hold on the state of sessions. Each case has sessions of its own, and every reply is judged by the spec. */
public final class StateProbe {
    private final Trial trial;
    private final CaseSteps<Map<List<String>, JsonObject>, TranscriptCall, TranscriptReply> rule;
    private final List<MessagePart<?>> parts;
    private final SampleEntries samples = new SampleEntries();

    /** One case. */
    record Steps(CaseSteps<?, TranscriptCall, TranscriptReply> moves) {
        /** A call on a session that does not exist just then is left out. */
        void play(Via via, TranscriptCall... calls) {
            moves.execution().play(Move.sends(via, List.of(calls)));
        }

        void play(TranscriptCall... calls) {
            play(Via.FIRST, calls);
        }

        void each(Via via, Action action, Key... keys) {
            Stream.of(keys).forEach(key -> play(via, TranscriptCall.of(action, key)));
        }

        void create(Key... keys) {
            each(Via.FIRST, Action.CREATE, keys);
        }

        void read(Key... keys) {
            each(Via.FIRST, Action.STATE, keys);
        }
    }

    public StateProbe(Trial trial) {
        var kind = new TranscriptKind(trial);
        if (!(trial.subject().fixture() instanceof SessionStates.Offered)) {
            throw Undecided.notApplicable(kind.traits().name() + " cannot express a session's state");
        }
        if (kind.traits().notKept().contains(SessionStates.NAME)) {
            throw Undecided.notApplicable("the store declares that it keeps no state");
        }
        this.trial = trial;
        this.parts = kind.parts();
        this.rule = CaseSteps.ofRule(trial, new SessionStateKind(kind));
    }

    Trial trial() {
        return trial;
    }

    List<MessagePart<?>> parts() {
        return parts;
    }

    void requireKills() {
        rule.requireKills();
    }

    void afresh(Consumer<Steps> steps) {
        rule.afresh(own -> steps.accept(new Steps(own)));
    }

    TranscriptCall change(Action action, Key key, String name, Json value) {
        return change(action, key, Message.assistant("noted"), JsonObject.EMPTY.with(name, value));
    }

    TranscriptCall change(Action action, Key key, Message message, JsonObject values) {
        return TranscriptCall.of(action, key).with(samples.entries(message.withMetadata(values)));
    }

    TranscriptCall set(Key key, String name, String value) {
        return change(Action.CHANGE_STATE, key, name, Json.of(value));
    }

    /** Shared values outlive their sessions, so a case ends with this. */
    TranscriptCall remove(Key key, Collection<String> names) {
        var removals = new LinkedHashMap<String, Json>();
        names.forEach(name -> removals.put(name, JsonLiteral.NULL));
        return change(Action.CHANGE_STATE, key, Message.assistant("noted"), JsonObject.of(removals));
    }

    /** A session of a new user of a new app. */
    Key newKey() {
        return new Key(List.of(newName(), newName()), newName());
    }

    String newName() {
        return trial.claims().limits().id(trial.subject().uniqueName());
    }
}
