package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.Json;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.call.Reply;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Makes calls through one instance, and checks their replies. */
public class Caller {
    private final Case shared;
    private final Via via;

    Caller(Case shared, Via via) {
        this.shared = shared;
        this.via = via;
    }

    /** Makes a call that the store may refuse. */
    public Reply attempt(Call call) {
        Reply reply = shared.send(shared.client(via), call);
        shared.history().add(via, call, reply);
        return reply;
    }

    /** Makes a call that must succeed. */
    public Reply call(Call call) {
        Reply reply = attempt(call);
        if (!reply.isAccepted()) {
            throw violation("success", "A valid call was not carried out.");
        }
        return reply;
    }

    /** Breaks the rule at the last call. */
    public Violation violation(String expected, String problem) {
        return shared.history().violation(expected, problem);
    }

    /** Creates the transcript, where the interface has that step. */
    public void create(Key key) {
        if (shared.traits().has(Ability.CREATE)) {
            call(Call.of(Action.CREATE, key));
        }
    }

    /** Gives a transcript that does not exist its first messages. */
    public void start(Key key, List<Entry> entries) {
        create(key);
        call(write(shared.writes().get(0), key, entries));
    }

    /** Like {@link #start}, but the store may refuse. */
    public boolean tryStart(Key key, List<Entry> entries) {
        return tryStart(shared.writes().get(0), key, entries);
    }

    public boolean tryStart(Action way, Key key, List<Entry> entries) {
        boolean exists = !shared.traits().has(Ability.CREATE)
                || attempt(Call.of(Action.CREATE, key)).isAccepted();
        Reply version = exists && way == Action.SAVE_IF ? attempt(Call.of(Action.VERSION, key)) : Reply.of(Json.of(0));
        return exists
                && !version.isFailure()
                && attempt(Call.of(way, key).with(entries).with(version.value().asLong()))
                        .isAccepted();
    }

    /** Adds messages after those that the transcript is known to hold, as a turn would, and returns them all. */
    public List<Entry> extend(Key key, List<Entry> known, List<Entry> more) {
        List<Entry> all = Samples.join(known, more);
        call(shared.traits().has(Ability.APPEND) ? write(Action.APPEND, key, more) : write(Action.SAVE, key, all));
        return all;
    }

    /** A write, ready to be made. A conditional one gets the current version. */
    public Call write(Action action, Key key, List<Entry> entries) {
        Call write = Call.of(action, key).with(entries);
        return action == Action.SAVE_IF ? write.with(version(key)) : write;
    }

    public long version(Key key) {
        return call(Call.of(Action.VERSION, key)).value().asLong();
    }

    public long hold(Key key) {
        return call(Call.of(Action.HOLD, key)).value().asLong();
    }

    public void delete(Key key) {
        call(Call.of(Action.DELETE, key));
    }

    public List<Entry> load(Key key) {
        return call(Call.of(Action.LOAD, key)).entries();
    }

    /** Loads the transcript, which must hold these messages, and returns it as it came. */
    public List<Entry> expect(Key key, List<Entry> expected) {
        return expect(Call.of(Action.LOAD, key), expected);
    }

    public List<Entry> expect(Call read, List<Entry> expected) {
        List<Entry> observed = call(read).entries();
        compare(expected, observed);
        return observed;
    }

    /** The read must give no messages, or be refused. */
    public void expectNothing(Call read) {
        Reply reply = attempt(read);
        if (!reply.isFailure()) {
            compare(List.of(), reply.entries());
        }
    }

    /** Judges what the last call gave. */
    public void compare(List<Entry> expected, List<Entry> observed) {
        Comparison.difference(expected, observed).ifPresent(difference -> {
            throw violation(shared.wording().entries(expected), "Here " + difference + ".");
        });
    }

    /** Judges one field of the messages that the last call gave. */
    public void compare(String what, Function<Entry, ?> field, List<Entry> expected, List<Entry> observed) {
        List<?> wanted = expected.stream().map(field).toList();
        List<?> found = observed.stream().map(field).toList();
        if (!found.equals(wanted)) {
            throw violation(what + " " + wanted, "The " + what + " are " + found + ".");
        }
    }

    public void expectRefused(Call write) {
        if (attempt(write).isAccepted()) {
            throw violation("a refusal", "The write was accepted.");
        }
    }

    /** Of the ids that this rule has used, the scope's list must show exactly these, once each. */
    public void expectListed(Key inScope, List<Key> expected) {
        List<String> listed = call(Call.of(Action.LIST, inScope)).ids().stream()
                .filter(shared::isOwnId)
                .sorted()
                .toList();
        List<String> wanted = expected.stream().map(Key::id).sorted().toList();
        if (!listed.equals(wanted)) {
            var surplus = new ArrayList<>(listed);
            wanted.forEach(surplus::remove);
            String problem = surplus.isEmpty()
                    ? shared.wording()
                                    .id(wanted.stream()
                                            .filter(id -> !listed.contains(id))
                                            .findFirst()
                                            .orElseThrow()) + " is missing."
                    : shared.wording().id(surplus.get(0)) + " is surplus.";
            throw violation(Show.count(wanted.size(), "id") + " of this rule's", "In the list, " + problem);
        }
    }
}
