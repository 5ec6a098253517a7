package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.StoreReply.ALREADY_EXISTS;

import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.plans.SequenceShape;
import dev.turnproof.tck.internal.store.plans.StoreSequences;
import dev.turnproof.tck.internal.store.probe.ArtifactProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Artifacts are written once, come back whole, and are listed in order. */
public interface ArtifactRules extends Contract {
    @Tag("artifacts")
    @Rule(
            id = "ART-01",
            text = "An artifact reads back with its metadata and content, however often.",
            cause = "the store changes the metadata, or shares an array with its caller")
    default void artifactReadsBack(ArtifactProbe shelf) {
        for (int length = 1; length <= 3; length++) {
            shelf.put("a" + length, Bytes.text("x".repeat(length)));
            shelf.checkRead("a" + length);

            shelf.checkRead("a" + length);
        }
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-02",
            text = "A missing artifact reads as nothing, and a session without any lists none.",
            cause = "a missing file or folder is an error")
    default void missingArtifactIsNothing(ArtifactProbe shelf) {
        shelf.checkRead("a");
        shelf.checkList();
        shelf.put("other");
        shelf.checkRead("a");
        shelf.put("a");

        shelf.checkList();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-03",
            text = "Putting an id again is refused and changes nothing, even with the same content.",
            cause = "put overwrites, writes before it checks, or passes a repeat off as success")
    default void putIsOnlyOnce(ArtifactProbe shelf) {
        StoredArtifact first = shelf.put("a");
        shelf.put("b");
        shelf.tryPut(first).is(ALREADY_EXISTS);
        shelf.tryPut(shelf.sample("a")).is(ALREADY_EXISTS);
        shelf.checkRead("a");
        shelf.put("c");

        shelf.checkList();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-04",
            text = "Content is any bytes.",
            cause = "content passes through a string, or through another alphabet of Base64")
    default void anyBytesAreKept(ArtifactProbe shelf) {
        Bytes.binary().forEach(content -> shelf.put(shelf.probe().samples().mark(), content));

        shelf.probe().checkRecords();
    }

    @Tag("artifacts")
    @Rule(id = "ART-05", text = "An artifact may be empty.", cause = "empty content is taken for none")
    default void emptyContentIsKept(ArtifactProbe shelf) {
        shelf.put("a", new byte[0]);
        shelf.checkRead("a");
        shelf.tryPut(shelf.sample("a")).is(ALREADY_EXISTS);

        shelf.checkList();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-06",
            text = "Content is not converted, unpacked or tidied, whatever it or its metadata looks like.",
            cause = "the store sniffs content, or acts on a media type, name or size in the metadata")
    default void contentIsNotInterpreted(ArtifactProbe shelf) {
        for (String type : List.of("text/plain", "application/json")) {
            var metadata =
                    JsonObject.EMPTY.with("name", "same.txt").with("size", 3).with("contentEncoding", "gzip");
            for (String name : List.of("mediaType", "contentType", "mimeType")) {
                metadata = metadata.with(name, type);
            }
            for (byte[] content : Bytes.tempting()) {
                shelf.put(shelf.probe().samples().mark(), metadata, content);
            }
        }
        shelf.put("bare", JsonObject.EMPTY, Bytes.text("no metadata but its id"));

        shelf.probe().checkEverything();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-07",
            text = "A list gives the artifacts in the order they were put.",
            cause = "the order comes from ids, times or sizes, or from a counter sorted as text")
    default void listKeepsTheOrderOfPuts(ArtifactProbe shelf) {
        int put = 0;
        for (String name : "m c x a q z b y k d w e".split(" ")) {
            put++;
            shelf.put(name, JsonObject.EMPTY.with("createdAt", Samples.time(-put)), new byte[put * 7 % 5 + 1]);
            if (put == 3) {
                shelf.checkList();
            }
        }
        shelf.checkRead("c");

        shelf.checkList();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-08",
            text = "An artifact's id is its own within one session, and equal content is not shared.",
            cause = "artifacts are keyed by id alone, or stored once by hash and purged by whoever comes first")
    default void artifactsBelongToOneSession(ArtifactProbe shelf) {
        ArtifactProbe other = shelf.ofSession("other");
        ArtifactProbe elsewhere = new ArtifactProbe(shelf.probe().inNewScope());
        byte[] same = shelf.put("a").content();
        other.checkRead("a");
        other.put("a");
        shelf.put("b", same);
        other.put("b", same);
        elsewhere.put("b", same);
        byte[] large = Bytes.random(
                Math.min(300_000, shelf.probe().limits().artifactBytes()),
                shelf.probe().trial().random());
        List.of(shelf, other).forEach(each -> each.put("large", large));
        shelf.probe().checkEverything();
        shelf.purge();

        shelf.probe().checkEverything();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-09",
            text = "Purge removes all of a session's artifacts, and their ids can be used again.",
            cause = "content, an index entry or a cache is left behind")
    default void purgeRemovesEveryArtifact(ArtifactProbe shelf) {
        List.of("a", "b", "c").forEach(shelf::put);
        shelf.probe().checkEverything();
        shelf.purge();
        shelf.probe().checkEverything();
        shelf.put("c", new byte[1]);
        shelf.put("a");

        shelf.probe().checkEverything();
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-10",
            text = "Purging no artifacts succeeds, and blocks nothing.",
            cause = "a missing folder or row is an error, or a purge leaves a tombstone")
    default void purgingNoArtifactsSucceeds(ArtifactProbe shelf) {
        shelf.purge();
        shelf.put("a");
        shelf.purge();
        shelf.purge();

        shelf.put("b");
    }

    @Tag("artifacts")
    @Rule(
            id = "ART-11",
            text = "Any sequence of artifact calls answers as the model of the contract does.",
            cause = "an index or a cache is not kept in step with the content",
            phase = Phase.PROPERTY)
    default void artifactsFollowTheModel(StoreSequences sequences) {
        sequences.check(SequenceShape.of(Port.ARTIFACTS));
    }
}
