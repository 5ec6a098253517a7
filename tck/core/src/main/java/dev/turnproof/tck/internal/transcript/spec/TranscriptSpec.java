package dev.turnproof.tck.internal.transcript.spec;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.explorer.spec.Overview;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** A list of messages for each key, behind an interface with these traits. */
public record TranscriptSpec(Traits traits, MessageComparison comparison, Duration listLag)
        implements Spec<TranscriptState, TranscriptCall, TranscriptReply> {
    /** A window may drop all of the turn at its edge, and the longest that a rule writes has this many messages. */
    private static final int LONGEST_TURN = 6;

    @Override
    public Key key(TranscriptCall call) {
        return call.key();
    }

    @Override
    public TranscriptState initial(TranscriptCall call) {
        return TranscriptState.NONE;
    }

    @Override
    public Optional<TranscriptState> step(TranscriptState state, TranscriptCall call, TranscriptReply reply) {
        if (objection(state, call, reply).isPresent()) {
            return Optional.empty();
        }
        if (!reply.isAccepted()) {
            return Optional.of(state);
        }
        return Optional.of(
                call.action() == Action.VERSION ? state.at(reply.value().asLong()) : stepUnseen(state, call));
    }

    @Override
    public TranscriptState stepUnseen(TranscriptState state, TranscriptCall call) {
        comparison.noteWritten(call.entries());
        return isUncreated(state) && call.writes() && call.action() != Action.CREATE ? state : state.after(call);
    }

    @Override
    public Mismatch mismatch(TranscriptState state, TranscriptCall call, TranscriptReply reply) {
        return objection(state, call, reply).orElseThrow().get();
    }

    /** It is worded only on demand, since the search for a race's order meets many. */
    private Optional<Supplier<Mismatch>> objection(TranscriptState state, TranscriptCall call, TranscriptReply reply) {
        if (reply.isFailure()) {
            return mayFail(state, call)
                    ? Optional.empty()
                    : objection(MismatchKind.ERROR, call.writes() ? "success" : "an answer", reply.reason());
        }
        return switch (call.action()) {
            case LOAD, PAGES -> withinWindow(state.entries(), call, reply.entries());
            case LATEST ->
                comparison.between(last(state.entries(), (int) call.number()), reply.entries(), call.demand());
            case ARCHIVED -> comparison.between(state.archive(), reply.entries(), call.demand());
            case SINCE ->
                since(state, call, reply, call.number() - 1).isEmpty()
                        ? Optional.empty()
                        : since(state, call, reply, call.number());
            case FIND ->
                reply.isAccepted() == state.exists()
                        ? Optional.empty()
                        : objection(
                                state.exists() ? MismatchKind.MISSING : MismatchKind.SURPLUS,
                                state.exists() ? "a session" : "nothing",
                                "");
            case SAVE, APPEND, SAVE_IF ->
                call.demand().showsCopy()
                        ? comparison.between(stepUnseen(state, call).entries(), reply.entries(), call.demand())
                        : ofWrite(state, call, reply.isAccepted());
            default -> Optional.empty();
        };
    }

    private Optional<Supplier<Mismatch>> since(
            TranscriptState state, TranscriptCall read, TranscriptReply reply, long millis) {
        List<Entry> later = state.entries().stream()
                .filter(entry -> Objects.requireNonNull(entry.time()).toEpochMilli() > millis)
                .toList();
        return comparison.between(last(later, read.demand().count()), reply.entries(), read.demand());
    }

    private Optional<Supplier<Mismatch>> ofWrite(TranscriptState state, TranscriptCall call, boolean accepted) {
        boolean stale = call.action() == Action.SAVE_IF && !state.isAt(call.number());
        // Whether a write needs a create is for the rule that demands it. For the others it is enough that it leaves
        // nothing.
        boolean uncreated = isUncreated(state) && call.demand() == Demand.UNCREATED;
        if (accepted && (stale || uncreated)) {
            return objection(
                    MismatchKind.WRONGLY_ACCEPTED,
                    "a refusal",
                    uncreated ? "The transcript does not exist." : "That version is not the current one.");
        }
        return accepted || stale || isUncreated(state)
                ? Optional.empty()
                : objection(MismatchKind.WRONGLY_REFUSED, "true", "That version is the current one.");
    }

    private boolean mayFail(TranscriptState state, TranscriptCall call) {
        return call.demand() == Demand.REFUSABLE
                || (isUncreated(state) && call.writes() && call.action() != Action.CREATE)
                || (call.action() == Action.CREATE && state.exists())
                || (call.action() == Action.APPEND_HELD && state.copy(call) != TranscriptState.Copy.CURRENT);
    }

    private boolean isUncreated(TranscriptState state) {
        return traits.has(Ability.CREATE) && !state.exists();
    }

    private Optional<Supplier<Mismatch>> withinWindow(List<Entry> written, TranscriptCall read, List<Entry> kept) {
        if (written.size() < traits.window()) {
            return comparison.between(written, kept, read.demand());
        }
        return comparison
                .between(last(written, Math.max(kept.size(), traits.window() - LONGEST_TURN)), kept, read.demand())
                .or(() -> kept.size() < written.size() && startsWithOrphan(written, kept.size())
                        ? objection(
                                MismatchKind.MISSING,
                                "the call with its result, or neither",
                                "The window starts with a result whose call is gone.")
                        : Optional.empty());
    }

    private static boolean startsWithOrphan(List<Entry> written, int kept) {
        Message first = written.get(written.size() - kept).message();
        return first.role() == Role.TOOL
                && written.stream()
                        .flatMap(entry -> entry.message().toolCalls().stream())
                        .anyMatch(call -> call.id().equals(first.toolCallId()));
    }

    private static List<Entry> last(List<Entry> entries, int count) {
        return entries.subList(Math.max(0, entries.size() - count), entries.size());
    }

    private static Optional<Supplier<Mismatch>> objection(MismatchKind kind, String expected, String detail) {
        return Optional.of(() -> new Mismatch(kind, expected, detail));
    }

    @Override
    public boolean writes(TranscriptCall call) {
        return call.writes();
    }

    @Override
    public boolean isError(TranscriptReply reply) {
        return reply.isFailure();
    }

    @Override
    public boolean mayFailBesideOthers(TranscriptCall call) {
        return call.demand() == Demand.REFUSABLE;
    }

    @Override
    public boolean isRefusal(TranscriptReply reply) {
        return !reply.isAccepted();
    }

    @Override
    public List<TranscriptCall> readsAfter(List<TranscriptCall> writes, TranscriptState state) {
        TranscriptCall load = TranscriptCall.of(Action.LOAD, writes.get(0).key());
        if (state.entries().isEmpty() && writes.stream().allMatch(write -> write.demand() == Demand.REFUSABLE)) {
            // Where a load goes by the id alone, it would show the transcript of the owner who was there first.
            boolean byIdAlone = !traits.scopeParts().isEmpty() && !traits.scopeGuardsAccess();
            return byIdAlone ? List.of() : List.of(load.refusable());
        }
        return List.of(load);
    }

    @Override
    public Duration lag(TranscriptCall call) {
        return call.action() == Action.LIST ? listLag : Duration.ZERO;
    }

    @Override
    public Optional<Overview<TranscriptState, TranscriptCall, TranscriptReply>> overview(TranscriptCall call) {
        return call.action() == Action.LIST ? Optional.of(new ListOverview(traits)) : Optional.empty();
    }
}
