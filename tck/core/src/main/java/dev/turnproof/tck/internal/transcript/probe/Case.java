package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Instances;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Aliases;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.call.Client;
import dev.turnproof.tck.internal.transcript.call.Reply;
import dev.turnproof.tck.internal.transcript.call.TranscriptView;
import dev.turnproof.tck.internal.transcript.call.Wording;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the callers of one rule share: the instances, the history, and the keys to delete afterwards. */
final class Case {
    private static final int CHARACTERS_A_SECOND = 200_000;
    private static final int MESSAGES_A_SECOND = 50;

    private final Trial trial;
    private final Traits traits;
    private final Wording wording;
    private final History history;
    private final Instances<Client> instances;
    private final Set<Key> touched = ConcurrentHashMap.newKeySet();
    private final Set<String> ownIds = ConcurrentHashMap.newKeySet();
    private final Scope hookScope;

    Case(Trial trial) {
        this.trial = trial;
        this.traits = TranscriptView.fixture(trial.subject().fixture()).traits();
        if (!traits.has(Ability.SAVE) && !traits.has(Ability.APPEND)) {
            throw new CannotRunException("The fixture's traits must offer SAVE or APPEND.");
        }
        this.wording = new Wording(traits, new Aliases());
        this.history = new History(wording);
        this.instances = Instances.of(trial, new TranscriptView());
        this.hookScope = trial.newScope();
        wording.aliases().add(hookScope.id());
        trial.historyFrom(history::steps);
        trial.cleanUp(this::deleteAll);
    }

    Traits traits() {
        return traits;
    }

    Wording wording() {
        return wording;
    }

    History history() {
        return history;
    }

    Instances<Client> instances() {
        return instances;
    }

    Scope scope() {
        return hookScope;
    }

    Client client(Via via) {
        return instances.get(trial, via);
    }

    /** Every way that the interface has to write messages. */
    List<Action> writes() {
        return Map.of(Ability.SAVE, Action.SAVE, Ability.APPEND, Action.APPEND, Ability.VERSIONS, Action.SAVE_IF)
                .entrySet()
                .stream()
                .filter(way -> traits.has(way.getKey()))
                .map(Map.Entry::getValue)
                .sorted()
                .toList();
    }

    boolean isOwnId(String id) {
        return ownIds.contains(id);
    }

    /** Makes a call that the history does not show. */
    Reply send(Client client, Call call) {
        adopt(call.key());
        long characters = call.entries().stream()
                .mapToLong(entry -> entry.message().text().length())
                .sum();
        Duration extra = Duration.ofSeconds(
                characters / CHARACTERS_A_SECOND + call.entries().size() / MESSAGES_A_SECOND);
        return trial.watch(() -> wording.of(call), extra, () -> client.call(call));
    }

    /** Runs the fixture's hooks for a key that is new to this rule. */
    void adopt(Key key) {
        if (touched.add(key)) {
            ownIds.add(key.id());
            String first = key.scope().isEmpty() ? hookScope.id() : key.scope().get(0);
            if (trial.claims().limits().admitsId(first)) {
                trial.announce(trial.use(new Scope(first)), key.id());
            }
        }
    }

    void deleteAll() {
        for (Key key : List.copyOf(touched)) {
            send(client(Via.FIRST), Call.of(Action.DELETE, key));
            touched.remove(key);
        }
    }
}
