package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.runtime.conversation.Breach;
import dev.turnproof.tck.internal.runtime.conversation.ConversationJudge;
import dev.turnproof.tck.internal.runtime.conversation.DesignChoice;
import dev.turnproof.tck.internal.runtime.conversation.Fact;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A turn is no single step that could be put in a line with others, so each reply brings all the facts so far, and the
 * {@link ConversationJudge} says whether they can be. The state is how many it has allowed.
 */
final class ConversationSpec implements Spec<Integer, ConversationCall, Observation> {
    private final Supplier<ConversationJudge> judges;
    private final Set<DesignChoice> choices = Collections.synchronizedSet(EnumSet.noneOf(DesignChoice.class));

    /** The judge of the latest facts, which goes on where those are the start of the next. */
    private ConversationJudge judge;

    private List<Fact> judged = List.of();

    ConversationSpec(Supplier<ConversationJudge> judges) {
        this.judges = judges;
        judge = judges.get();
    }

    Set<DesignChoice> choices() {
        return choices;
    }

    @SuppressWarnings("ReferenceEquality") // Equal facts of another conversation are no start of this one.
    synchronized Optional<Breach> breach(Observation reply) {
        List<Fact> facts = reply.facts();
        int known = judged.size();
        if (known == 0 || known > facts.size() || judged.get(known - 1) != facts.get(known - 1)) {
            judge = judges.get();
            known = 0;
        }
        judged = List.of();
        try {
            facts.subList(known, facts.size()).forEach(judge::accept);
        } catch (Breach breach) {
            return Optional.of(breach);
        }
        judged = facts;
        choices.addAll(judge.choices());
        return Optional.empty();
    }

    @Override
    public Object key(ConversationCall call) {
        return "the conversation";
    }

    @Override
    public Integer initial(ConversationCall call) {
        return 0;
    }

    @Override
    public Optional<Integer> step(Integer state, ConversationCall call, Observation reply) {
        return breach(reply).isPresent()
                ? Optional.empty()
                : Optional.of(Math.max(state, reply.facts().size()));
    }

    @Override
    public Integer stepUnseen(Integer state, ConversationCall call) {
        return state;
    }

    @Override
    public Mismatch mismatch(Integer state, ConversationCall call, Observation reply) {
        Breach breach = breach(reply).orElseThrow();
        return new Mismatch(breach.kind(), breach.expected(), String.valueOf(breach.getMessage()));
    }

    @Override
    public boolean writes(ConversationCall call) {
        return call.verb() != ConversationCall.Verb.LOOK && call.verb() != ConversationCall.Verb.FOLLOW;
    }

    @Override
    public boolean isError(Observation reply) {
        return false;
    }

    @Override
    public boolean isRefusal(Observation reply) {
        return reply.words().equals(Observation.LEFT_OUT);
    }

    @Override
    public List<ConversationCall> readsAfter(List<ConversationCall> writes, Integer state) {
        return writes.stream()
                .map(write -> ConversationCall.of(ConversationCall.Verb.LOOK, write.session()))
                .distinct()
                .toList();
    }
}
