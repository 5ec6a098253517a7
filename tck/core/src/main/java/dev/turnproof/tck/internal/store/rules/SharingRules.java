package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.named;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.plans.SequenceShape;
import dev.turnproof.tck.internal.store.plans.StoreSequences;
import dev.turnproof.tck.internal.store.probe.ArtifactProbe;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Instances on one storage see each other's writes. */
public interface SharingRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-20",
            text = "Each instance sees at once what another has written, changed or removed.",
            cause = "a cache or an index in one instance that nothing invalidates")
    default void instancesSeeEachOther(StoreProbe probe) {
        probe.trial().require(Capability.SHARED);
        var here = Records.in(probe);
        var there = Records.in(probe.via(Via.SECOND));
        here.check();
        for (Runnable write : List.<Runnable>of(
                there::write,
                there::append,
                there::change,
                there::remove,
                there::write,
                () -> there.remove().write(),
                there::change,
                () -> there.remove().write().change())) {
            write.run();

            here.check();
            probe.checkEverything();
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-21",
            text = "A write is checked against what is stored, and not against what its instance last saw.",
            cause = "revisions, last numbers or closed marks are cached or counted in one instance")
    default void writesAreCheckedAgainstStorage(StoreProbe probe) {
        probe.trial().require(Capability.SHARED);
        var here = Records.in(probe);
        var there = Records.in(probe.via(Via.SECOND));
        for (int round = 0; round < 2; round++) {
            here.write();
            there.write().change().append();
            here.change().remove();
            there.change().write();
            here.append().change();
            there.remove();
        }

        probe.checkEverything();
    }

    @Tag("revision")
    @Rule(
            id = "REV-22",
            text = "An instance sees quick updates that keep a session's size and time.",
            cause = "a cache that is validated by a file's size and time, or by updatedAt")
    default void lookalikeUpdatesAreSeen(SessionProbe sessions) {
        sessions.probe().trial().require(Capability.SHARED);
        SessionProbe other = sessions.via(Via.SECOND);
        var stored = sessions.create("s");
        for (int write = 0; write < 20; write++) {
            stored = sessions.update(stored, SessionChange.apply(stored.session(), named("name " + write % 10)));

            other.checkRead(stored);
            other.checkList();
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-23",
            text = "Any sequence of calls through two instances answers as the model of the contract does.",
            cause = "a cache that one kind of write by another instance does not invalidate",
            phase = Phase.PROPERTY)
    default void instancesFollowTheModel(StoreSequences sequences) {
        Trial trial = sequences.probe().trial();
        trial.require(Capability.SHARED);

        sequences.check(
                SequenceShape.ofAllPorts().in(1, 1).through(Via.FIRST, Via.SECOND),
                trial.effort().pick(3, 40, 400));
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-27",
            text = "A cursor is good on any instance.",
            cause = "the cursor is a handle into one instance's memory, or is signed with its own key")
    default void cursorsTravel(SessionProbe sessions) {
        sessions.probe().trial().require(Capability.SHARED);
        Edits.createMixed(sessions, 5);
        String cursor = sessions.checkPage(CatalogQuery.first(2)).nextCursor();

        sessions.via(Via.SECOND).checkWalk(CatalogQuery.first(2).withCursor(cursor));
    }

    @Tag("artifacts")
    @Rule(id = "ART-12", text = "The order of puts holds across instances.", cause = "each instance counts for itself")
    default void putsKeepTheirOrderAcrossInstances(ArtifactProbe shelf) {
        shelf.probe().trial().require(Capability.SHARED);
        ArtifactProbe other = shelf.via(Via.SECOND);
        List.of("f", "e").forEach(shelf::put);
        other.put("d");
        shelf.put("c");
        List.of("b", "a").forEach(other::put);

        shelf.checkList();
        other.checkList();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-13",
            text = "An instance sees new content that was put under the id, metadata and size of purged content.",
            cause = "a cache of content that is validated by anything but the content")
    default void lookalikePutsAreSeen(ArtifactProbe shelf) {
        shelf.probe().trial().require(Capability.SHARED);
        for (String content : List.of("one", "two")) {
            shelf.purge();
            shelf.put("a", JsonObject.EMPTY.with("name", "report"), Bytes.text(content));

            shelf.via(Via.SECOND).checkRead("a");
        }
    }

    @Tag("durability")
    @Rule(
            id = "DUR-01",
            text = "An instance that closes or opens undoes nothing that another wrote.",
            cause = "an instance saves its own copy of the store on close, or clears something on start",
            phase = Phase.RESTART)
    default void comingAndGoingHarmsNothing(StoreProbe probe) {
        probe.trial().require(Capability.SHARED);
        Records.in(probe.via(Via.SECOND)).write().check();
        Records.in(probe).change();
        new Records(probe, probe.id("later")).write();
        probe.via(Via.SECOND).close();
        probe.checkEverything();

        probe.via(Via.SECOND).checkEverything();
    }
}
