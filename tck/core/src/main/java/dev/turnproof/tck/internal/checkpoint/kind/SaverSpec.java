package dev.turnproof.tck.internal.checkpoint.kind;

import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.checkpoint.call.SaverReply;
import dev.turnproof.tck.internal.checkpoint.call.ThreadKey;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a correct saver does. The state of a thread is its checkpoints, newest first. */
record SaverSpec(DeclaredLimits limits) implements Spec<List<SavedCheckpoint>, SaverCall, SaverReply> {
    /** Nothing promises that a saver takes other thread ids than these. */
    private static final Pattern ORDINARY_ID = Pattern.compile("[A-Za-z0-9_-]{1,36}");

    private static final Pattern CHECKPOINT_NAME = Pattern.compile("([a-z]+)\\d+");
    private static final int READ_BY_ID = 3;

    @Override
    public ThreadKey key(SaverCall call) {
        return call.thread();
    }

    @Override
    public List<SavedCheckpoint> initial(SaverCall call) {
        return List.of();
    }

    @Override
    public Optional<List<SavedCheckpoint>> step(List<SavedCheckpoint> state, SaverCall call, SaverReply reply) {
        if (reply.error() != null) {
            return mayRefuse(state, call) ? Optional.of(state) : Optional.empty();
        }
        Bookmark at = reply.bookmark();
        if (at != null) {
            boolean leadsBack = at.threadId().equals(call.thread().threadId())
                    && (at.checkpointId() == null
                            || at.checkpointId().equals(call.written().id()));
            // A saver that accepts a replace of what is not there has to keep the new checkpoint.
            return leadsBack
                    ? Optional.of(replacesNothing(state, call) ? added(state, call) : stepUnseen(state, call))
                    : Optional.empty();
        }
        return reply.equals(due(state, call)) ? Optional.of(stepUnseen(state, call)) : Optional.empty();
    }

    private boolean mayRefuse(List<SavedCheckpoint> state, SaverCall call) {
        String threadId = call.thread().threadId();
        boolean ordinary = ORDINARY_ID.matcher(threadId).matches()
                && limits.admitsId(threadId)
                && ORDINARY_ID.matcher(call.thread().scope().id()).matches();
        return call.contended()
                || replacesNothing(state, call)
                || (state.isEmpty() && !ordinary)
                || (call.checkpoint() != null
                        && !limits.admitsRecord(call.written().toJson()));
    }

    private static boolean replacesNothing(List<SavedCheckpoint> state, SaverCall call) {
        return call.verb() == SaverCall.Verb.REPLACE
                && state.stream().noneMatch(one -> one.id().equals(call.target()));
    }

    @Override
    public List<SavedCheckpoint> stepUnseen(List<SavedCheckpoint> state, SaverCall call) {
        return switch (call.verb()) {
            case PUT -> added(state, call);
            case REPLACE ->
                state.stream()
                        .map(one -> one.id().equals(call.target()) ? call.written() : one)
                        .toList();
            case RELEASE -> List.of();
            case READ, LIST -> state;
        };
    }

    private static List<SavedCheckpoint> added(List<SavedCheckpoint> state, SaverCall call) {
        return Stream.concat(Stream.of(call.written()), state.stream()).toList();
    }

    private static SaverReply due(List<SavedCheckpoint> state, SaverCall call) {
        return switch (call.verb()) {
            case PUT, REPLACE ->
                SaverReply.of(
                        new Bookmark(call.thread().threadId(), call.written().id()));
            case LIST, RELEASE -> SaverReply.of(state);
            case READ ->
                SaverReply.of(state.stream()
                        .filter(one -> call.target() == null || one.id().equals(call.target()))
                        .limit(1)
                        .toList());
        };
    }

    @Override
    public Mismatch mismatch(List<SavedCheckpoint> state, SaverCall call, SaverReply reply) {
        SaverReply due = due(state, call);
        String expected = new SaverWording().reply(call, due);
        if (reply.error() != null) {
            return new Mismatch(MismatchKind.ERROR, expected, reply.error());
        }
        if (reply.bookmark() != null) {
            return new Mismatch(MismatchKind.ALTERED, expected, "");
        }
        if (reply.ids().equals(due.ids())) {
            return new Mismatch(
                    MismatchKind.ALTERED,
                    "exactly what was put",
                    Difference.between("reply", due.toJson(), reply.toJson()).orElse(""));
        }
        boolean foreign = reply.ids().stream()
                .map(CHECKPOINT_NAME::matcher)
                .anyMatch(name ->
                        name.matches() && !name.group(1).equals(call.thread().letter()));
        return new Mismatch(
                foreign ? MismatchKind.FOREIGN : MismatchKind.between(due.ids(), reply.ids()), expected, "");
    }

    @Override
    public boolean writes(SaverCall call) {
        return call.writes();
    }

    @Override
    public boolean isError(SaverReply reply) {
        return reply.error() != null;
    }

    /** The list, the latest, and by id the first checkpoint and the last few, even if they are gone. */
    @Override
    public List<SaverCall> readsAfter(List<SaverCall> writes, List<SavedCheckpoint> state) {
        ThreadKey thread = writes.get(0).thread();
        var reads = new ArrayList<>(List.of(
                SaverCall.of(SaverCall.Verb.LIST, thread, null), SaverCall.of(SaverCall.Verb.READ, thread, null)));
        Stream.concat(writes.stream().limit(1), writes.stream().skip(Math.max(1, writes.size() - READ_BY_ID)))
                .filter(write -> write.checkpoint() != null)
                .forEach(write -> reads.add(SaverCall.of(
                        SaverCall.Verb.READ, thread, write.written().id())));
        return reads;
    }

    @Override
    public boolean isEmpty(List<SavedCheckpoint> state) {
        return state.isEmpty();
    }
}
