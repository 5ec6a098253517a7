package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Key;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.call.SessionCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Plays recorded moves again in fresh scopes, with the revisions and cursors that the store gives this time. */
final class Replay {
    private final Trial trial;
    private final Player player;
    private final Pattern uniqueName;
    private final Map<String, String> names = new HashMap<>();
    private final Map<List<Object>, Long> revisions = new HashMap<>();
    private final Map<String, String> cursors = new HashMap<>();

    Replay(Caller caller) {
        this.trial = caller.trial();
        this.player = new Player(caller);
        this.uniqueName = Pattern.compile(trial.subject().uniqueName().substring(0, 7) + "[a-z0-9]{4}");
    }

    /** Whether the moves can be repeated without meeting what they left behind. */
    static boolean canRepeat(List<Move> moves) {
        return !moves.isEmpty() && moves.stream().noneMatch(Move.Damage.class::isInstance);
    }

    /** The evidence, if the last move fails again with the same kind of reply, and no earlier one does. */
    Optional<Evidence> failsAgain(List<Move> moves) {
        int played = 0;
        try {
            for (Move move : moves) {
                played++;
                play(move);
            }
            return Optional.empty();
        } catch (Violation violation) {
            List<Move> now = player.moves();
            return played == moves.size()
                            && !now.isEmpty()
                            && now.get(now.size() - 1) instanceof Move.Sent last
                            && moves.get(played - 1) instanceof Move.Sent original
                            && last.reply().getClass() == original.reply().getClass()
                            && isAboutOwnSessions(last.reply())
                    ? Optional.of(violation.evidence())
                    : Optional.empty();
        } finally {
            player.cleanUp();
        }
    }

    /** A list that leaks another rule's sessions fails with no steps at all, which teaches nothing. */
    private boolean isAboutOwnSessions(Reply reply) {
        List<String> own = player.writtenKeys().stream().map(Key::sessionId).toList();
        return !(reply instanceof Reply.Page listed)
                || listed.page().entries().stream().anyMatch(entry -> own.contains(entry.id()))
                || listed.page().entries().isEmpty();
    }

    private void play(Move move) {
        if (move instanceof Move.Sent sent) {
            Scope scope = trial.use(renamed(sent.scope()));
            try {
                bound(sent, scope).ifPresent(call -> learn(sent, player.play(sent.via(), scope, call)));
            } catch (Declined e) {
                // Outside the declared limits, as it was the first time.
            }
        } else if (move instanceof Move.Kill kill) {
            player.kill(kill.via());
        } else if (move instanceof Move.Close close) {
            player.close(close.via());
        } else {
            player.restart();
        }
    }

    private Scope renamed(Scope scope) {
        if (trial.claims().limits().uuidIds()) {
            return new Scope(
                    names.computeIfAbsent(scope.id(), old -> trial.newScope().id()));
        }
        return new Scope(uniqueName
                .matcher(scope.id())
                .replaceAll(found -> names.computeIfAbsent(
                        found.group(), old -> trial.subject().uniqueName())));
    }

    /** Empty for a later page whose earlier page was left out. */
    private Optional<Call> bound(Move.Sent sent, Scope scope) {
        if (sent.call() instanceof SessionCall.Conditional write) {
            long then = write.expectedRevision();
            long now = player.model().session(scope, write.sessionId()).revision();
            return Optional.of(write.expecting(
                    then >= sent.revision() && then < 1L << 52
                            ? now + then - sent.revision()
                            : revisions.getOrDefault(List.of(write.key(sent.scope()), then), then)));
        }
        if (sent.call() instanceof SessionCall.Listing listing && sent.followsCursor()) {
            return Optional.ofNullable(cursors.get(listing.query().cursor()))
                    .map(listing.query()::withCursor)
                    .filter(query -> player.model().knowsCursor(scope, query))
                    .map(SessionCall.Listing::new);
        }
        return Optional.of(sent.call());
    }

    private void learn(Move.Sent sent, Reply reply) {
        if (sent.reply() instanceof Reply.Revision then && reply instanceof Reply.Revision now) {
            revisions.put(List.of(sent.call().key(sent.scope()), then.revision()), now.revision());
        }
        if (sent.reply() instanceof Reply.Page then
                && reply instanceof Reply.Page now
                && now.page().nextCursor() != null) {
            cursors.put(then.page().nextCursor(), now.page().nextCursor());
        }
    }
}
