package dev.turnproof.tck.internal.transcript.spec;

import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Overview;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.transcript.call.MessageText;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges a list by the ids that the case has used. Others may be anybody's. */
record ListOverview(Traits traits) implements Overview<TranscriptState, TranscriptCall, TranscriptReply> {
    @Override
    public Map<Object, TranscriptReply> byKey(TranscriptCall call, TranscriptReply reply, Set<Object> keys) {
        return Map.of();
    }

    @Override
    public Optional<Mismatch> judge(TranscriptCall call, TranscriptReply reply, Map<Object, TranscriptState> states) {
        if (reply.isFailure()) {
            return Optional.of(new Mismatch(MismatchKind.ERROR, "a list", reply.reason()));
        }
        Map<String, Long> listed = reply.ids().stream().collect(Collectors.groupingBy(id -> id, Collectors.counting()));
        for (Object used : states.keySet()) {
            Key inScope = call.key().withId(((Key) used).id());
            TranscriptState state = states.getOrDefault(inScope, TranscriptState.NONE);
            long times = listed.getOrDefault(inScope.id(), 0L);
            if (times > (state.exists() ? 1 : 0)) {
                return Optional.of(new Mismatch(
                        MismatchKind.SURPLUS,
                        "each transcript of the scope once",
                        "An id is surplus: "
                                + (state.exists() ? "it is listed twice." : "the scope has no such transcript.")));
            }
            // Without a create, an empty transcript and none are the same.
            if (times == 0
                    && (traits.has(Ability.CREATE)
                            ? state.exists()
                            : !state.entries().isEmpty())) {
                return Optional.of(new Mismatch(
                        MismatchKind.MISSING,
                        "each transcript of the scope once",
                        "The id of the transcript with " + MessageText.of(state.entries()) + " is missing."));
            }
        }
        return Optional.empty();
    }
}
