package dev.turnproof.tck.internal.transcript.kind;

import dev.turnproof.tck.internal.explorer.spec.Bindings;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * In a plan, the version of a conditional save is its distance from the one that was last read for that key.
 * A call is left out if the create that gave it its meaning is gone, or a shrunk case would turn into another.
 */
record TranscriptBindings(Traits traits, Set<Key> created, Set<Key> deleted, Map<Key, Long> lastRead)
        implements Bindings<TranscriptCall, TranscriptReply> {

    @Override
    public Optional<TranscriptCall> bind(TranscriptCall planned) {
        boolean afterCreate =
                Set.of(Action.HOLD, Action.STATE, Action.CHANGE_STATE).contains(planned.action())
                        || (planned.action() != Action.CREATE
                                && planned.demand() != Demand.UNCREATED
                                && !(deleted.contains(planned.key()) && mayBeRefused(planned))
                                && !planned.entries().isEmpty());
        boolean anothersId = planned.action() == Action.LOAD
                && !traits.scopeGuardsAccess()
                && created.stream()
                        .anyMatch(key -> key.id().equals(planned.key().id()));
        if (((traits.has(Ability.CREATE) && afterCreate) || anothersId) && !created.contains(planned.key())) {
            return Optional.empty();
        }
        return planned.action() == Action.SAVE_IF
                ? Optional.ofNullable(lastRead.get(planned.key())).map(read -> planned.with(read + planned.number()))
                : Optional.of(planned);
    }

    /** Such a write keeps its meaning after a delete: it must not bring the transcript back. */
    private static boolean mayBeRefused(TranscriptCall write) {
        return write.demand() == Demand.REFUSABLE || write.action() == Action.APPEND_HELD;
    }

    @Override
    public TranscriptCall unbind(TranscriptCall call) {
        return call.action() == Action.SAVE_IF
                ? call.with(call.number() - lastRead.getOrDefault(call.key(), 0L))
                : call;
    }

    @Override
    public void learn(TranscriptCall call, TranscriptReply reply) {
        if (call.action() == Action.VERSION && !reply.isFailure()) {
            lastRead.put(call.key(), reply.value().asLong());
        } else if (call.action() == Action.DELETE && reply.isAccepted()) {
            if (created.remove(call.key())) {
                deleted.add(call.key());
            }
        } else if (call.writes() && reply.isAccepted()) {
            created.add(call.key());
        }
    }

    @Override
    public TranscriptBindings copy() {
        return new TranscriptBindings(traits, new HashSet<>(created), new HashSet<>(deleted), new HashMap<>(lastRead));
    }
}
