package dev.turnproof.tck.internal.transcript.kind;

import dev.turnproof.tck.internal.explorer.spec.Bindings;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Key;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * In a plan, the version of a conditional save is its distance from the one that was last read for that key.
 *
 * @param creates whether transcripts have to be created
 */
record TranscriptBindings(boolean creates, Set<Key> created, Map<Key, Long> lastRead)
        implements Bindings<TranscriptCall, TranscriptReply> {
    TranscriptBindings(boolean creates) {
        this(creates, new HashSet<>(), new HashMap<>());
    }

    @Override
    public Optional<TranscriptCall> bind(TranscriptCall planned) {
        boolean afterCreate = planned.action() == Action.HOLD
                || (planned.demand() == Demand.REFUSABLE && !planned.entries().isEmpty());
        if (creates && afterCreate && !created.contains(planned.key())) {
            // Or a case that has lost its create would turn into one about writes that need none.
            return Optional.empty();
        }
        return planned.action() == Action.SAVE_IF
                ? Optional.ofNullable(lastRead.get(planned.key())).map(read -> planned.with(read + planned.number()))
                : Optional.of(planned);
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
        } else if (call.action() == Action.CREATE && !reply.isFailure()) {
            created.add(call.key());
        }
    }

    @Override
    public TranscriptBindings copy() {
        return new TranscriptBindings(creates, new HashSet<>(created), new HashMap<>(lastRead));
    }
}
