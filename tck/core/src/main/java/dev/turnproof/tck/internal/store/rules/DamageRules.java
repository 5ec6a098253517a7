package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.named;
import static dev.turnproof.tck.internal.store.call.SessionChange.updatedAt;

import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreAttempt;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** A damaged session is an error, and harms no other. */
public interface DamageRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-10",
            text = "A damaged session reads as corrupt, never as absent, empty or older.",
            cause = "a parse error is caught and taken for no session, or the store falls back on an older copy",
            phase = Phase.LAST)
    default void damageIsReported(SessionProbe sessions) {
        Claims claims = sessions.probe().trial().claims();
        sessions.probe().trial().require(Capability.CORRUPT);
        List<StoredSession> damaged = List.of(
                sessions.create("new"),
                sessions.update(sessions.update(sessions.create("updated"))),
                sessions.append(sessions.append(sessions.create("appended"))));
        damaged.forEach(sessions::checkRead);
        damaged.forEach(sessions::damage);
        for (int round = 0; round < 3; round++) {
            if (round == 2 && claims.has(Capability.DURABLE)) {
                sessions.probe().restart();
            }
            for (StoredSession stored : damaged) {
                sessions.probe()
                        .attemptUnjudged(new SessionCall.Read(stored.id()))
                        .is(StoreReply.CORRUPT);
                // The damage may lie in the lists alone.
                StoreAttempt head = sessions.probe().attemptUnjudged(new SessionCall.Read(stored.id(), true));
                head.is(
                        "corrupt, or its head",
                        head.reply().equals(StoreReply.CORRUPT)
                                || head.reply()
                                        .equals(new StoreReply.Found(new StoredSession(
                                                stored.session().head(), stored.revision()))));
            }
            sessions.tryList(CatalogQuery.first(10));
        }
    }

    @Tag("durability")
    @Rule(
            id = "DUR-11",
            text = "Lists and other sessions go on working beside a damaged one.",
            cause = "one bad record fails the whole scan or cuts it short",
            phase = Phase.LAST)
    default void damageStaysLocal(SessionProbe sessions) {
        StoreProbe probe = sessions.probe();
        probe.trial().require(Capability.CORRUPT);
        var stored = IntStream.range(0, 6)
                .mapToObj(i -> sessions.create("s" + i, updatedAt(-i), inWorkspace(probe.id(i % 2 == 0 ? "w" : "v"))))
                .toList();
        sessions.damage(stored.get(2));
        sessions.checkListBeside(stored.get(2));
        sessions.delete(stored.get(4));
        sessions.create("later", updatedAt(-9));
        Sizes.restartIfDurable(probe);
        sessions.update(stored.get(3), updatedAt(-3));

        sessions.checkListBeside(stored.get(2));

        // An entry too large for an index is read from the session itself, so only its damage reaches the list.
        var apart = new SessionProbe(probe.inNewScope());
        var large = apart.create("large", named("n".repeat(9_000)));
        IntStream.rangeClosed(1, 4).forEach(i -> apart.create("s" + i, updatedAt(-i)));
        apart.damage(large);
        apart.checkListBeside(large);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-12",
            text = "Create does not overwrite a damaged session.",
            cause = "a session that cannot be read is taken for a free id",
            phase = Phase.LAST)
    default void damageIsNotOverwritten(SessionProbe sessions) {
        sessions.probe().trial().require(Capability.CORRUPT);
        sessions.damage(sessions.create("s"));
        StoreAttempt answer = sessions.probe().attemptUnjudged(new SessionCall.Create(sessions.sample("s")));

        answer.is("already_exists", !(answer.reply() instanceof StoreReply.Revision));
    }
}
