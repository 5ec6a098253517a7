package dev.turnproof.tck.internal.transcript.kind;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.internal.explorer.run.InstanceDriver;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptClient;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.call.TranscriptView;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Carries calls to the instances of a transcript store. */
final class TranscriptDriver extends InstanceDriver<TranscriptClient, TranscriptCall, TranscriptReply> {
    private static final int CHARACTERS_A_SECOND = 200_000;
    private static final int MESSAGES_A_SECOND = 50;

    private final Scope ownScope;
    private final String mark;
    private final Set<Key> written = ConcurrentHashMap.newKeySet();
    private final Map<String, String> plannedIds = new ConcurrentHashMap<>();
    private final Map<Key, Key> namedByStore = new ConcurrentHashMap<>();

    /** @param ownScope what the fixture's hooks are told for a key that has no scope */
    TranscriptDriver(Trial trial, Scope ownScope) {
        super(trial, new TranscriptView());
        this.ownScope = ownScope;
        this.mark = trial.subject().uniqueName();
    }

    @Override
    public Function<TranscriptCall, TranscriptReply> connect(Via via) {
        TranscriptClient client = instance(via);
        return call -> {
            TranscriptReply reply = client.call(
                    call.with(namedByStore.getOrDefault(call.key(), call.key())).withEach(this::withUniqueId));
            if (call.demand() == Demand.UNNAMED && !reply.isFailure()) {
                namedByStore.put(call.key(), call.key().withId(reply.value().asString()));
            }
            return call.demand() == Demand.IDS && !reply.isFailure()
                    ? TranscriptReply.of(
                            reply.entries().stream().map(this::withPlannedId).toList())
                    : reply;
        };
    }

    /** Message ids may be global in the store, so each execution has its own. They sort as the planned ones do. */
    private Entry withUniqueId(Entry entry) {
        String unique = trial.claims().limits().id(mark + "-" + entry.id());
        plannedIds.put(unique, String.valueOf(entry.id()));
        return entry.withId(unique);
    }

    private Entry withPlannedId(Entry entry) {
        String planned = plannedIds.get(String.valueOf(entry.id()));
        return planned == null ? entry : entry.withId(planned);
    }

    @Override
    public void prepare(TranscriptCall call) {
        if (call.writes()) {
            written.add(call.key());
        }
        String first = call.key().scope().stream().findFirst().orElse(ownScope.id());
        if (call.action() != Action.LIST && trial.claims().limits().admitsId(first)) {
            trial.announce(trial.use(new Scope(first)), call.key().id());
        }
    }

    @Override
    public Duration allowance(TranscriptCall call) {
        long characters = call.entries().stream()
                .mapToLong(entry -> entry.message().text().length())
                .sum();
        return Duration.ofSeconds(
                characters / CHARACTERS_A_SECOND + call.entries().size() / MESSAGES_A_SECOND);
    }

    @Override
    public void cleanUp(List<TranscriptCall> writes, Function<TranscriptCall, TranscriptReply> send) {
        // The explorer names one write for each key of the spec, and an app's state spans several transcripts.
        for (Key key : List.copyOf(written)) {
            var unused = send.apply(TranscriptCall.of(Action.DELETE, key));
        }
        written.clear();
    }
}
