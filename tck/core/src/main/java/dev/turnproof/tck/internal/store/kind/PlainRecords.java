package dev.turnproof.tck.internal.store.kind;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.session.Session;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Reduction;
import dev.turnproof.tck.internal.explorer.shrink.TextShrinker;
import dev.turnproof.tck.internal.explorer.shrink.ValueShrinker;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.call.StoreCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Brings the record that one write holds as near to a plain one as its failure allows. */
record PlainRecords(Experiments<ScopedCall> experiments) {
    private static final int FEW_BYTES = 20_000;

    /** Each record differs from the others, and each session is newer than the one before. */
    static StoreCall plain(StoreCall call, int place) {
        String mark = "v" + (place + 1);
        if (call instanceof SessionCall.Save save) {
            return save.saving(
                    SessionChange.apply(Samples.session(save.sessionId(), mark), SessionChange.updatedAt(place)));
        }
        if (call instanceof EventCall.Append append) {
            return append.of(List.of(Samples.event(1, mark)), append.batch().close());
        }
        return call instanceof ArtifactCall.Put put
                ? new ArtifactCall.Put(
                        put.sessionId(),
                        Samples.artifact(put.stored().artifact().id(), mark))
                : call;
    }

    void shrink(int place, StoreCall call) {
        var values = new ValueShrinker(experiments);
        StoreCall plain = plain(call, place);
        if (call instanceof SessionCall.Save save && plain instanceof SessionCall.Save plainSave) {
            values.record(
                    save.session().json(),
                    plainSave.session().json(),
                    field -> summaryNeed(save.session(), field),
                    json -> keep(place, () -> save.saving(Session.of(json))));
        } else if (call instanceof EventCall.Append append) {
            events(place, append);
        } else if (call instanceof ArtifactCall.Put put && plain instanceof ArtifactCall.Put plainPut) {
            Artifact artifact = put.stored().artifact();
            Predicate<StoredArtifact> test = stored -> keep(place, () -> new ArtifactCall.Put(put.sessionId(), stored));
            byte[] content = content(
                    put.stored().content(),
                    plainPut.stored().content(),
                    bytes -> test.test(new StoredArtifact(artifact, bytes)));
            values.record(
                    artifact.json(),
                    plainPut.stored().artifact().json(),
                    field -> Optional.empty(),
                    json -> keep(
                            place,
                            () -> new ArtifactCall.Put(
                                    put.sessionId(), new StoredArtifact(new Artifact(json), content))));
        }
    }

    private boolean keep(int place, Supplier<StoreCall> instead) {
        return experiments.keep(place, planned -> planned.with(instead.get()));
    }

    private Optional<Need> summaryNeed(Session session, String field) {
        String time = session.json().get(field) instanceof JsonString text ? text.value() : "";
        if (field.endsWith("At") && !time.isEmpty() && !time.matches("2027-01-02T1[12]:\\d\\d:\\d\\d.000Z")) {
            return Optional.of(new Need(Need.Sort.VALUE, "a particular time", "the time " + time + " in " + field));
        }
        return Optional.ofNullable(
                switch (field) {
                    case "pinned" -> new Need(Need.Sort.VALUE, "a pinned session");
                    case "archivedAt" -> new Need(Need.Sort.VALUE, "an archived session");
                    case "workspaceId" -> new Need(Need.Sort.VALUE, "a session in a workspace");
                    case "createdAt" -> new Need(Need.Sort.VALUE, "another time of creation");
                    case "updatedAt" ->
                        sharesItsTime(session)
                                ? new Need(Need.Sort.VALUE, "two sessions with one time")
                                : new Need(Need.Sort.OPTION, "a time that does not rise");
                    default -> null;
                });
    }

    private boolean sharesItsTime(Session session) {
        return experiments.calls().stream()
                .anyMatch(other -> other.call() instanceof SessionCall.Save save
                        && !save.sessionId().equals(session.id())
                        && save.session()
                                .summary()
                                .updatedAt()
                                .equals(session.summary().updatedAt()));
    }

    private void events(int place, EventCall.Append append) {
        Predicate<List<StoredEvent>> test = some -> !some.isEmpty()
                && keep(place, () -> append.of(some, append.batch().close()));
        var events = new ArrayList<>(Reduction.fewest(
                append.batch().events(),
                test,
                count -> experiments.need(Need.count(count, "a batch of " + count.words("event")))));
        List<StoredEvent> plain = IntStream.range(0, events.size())
                .mapToObj(i -> Samples.event(1, "v" + (place + 1) + "." + i))
                .toList();
        if (test.test(plain)) {
            return;
        }
        if (events.size() > 1 && test.test(Collections.nCopies(events.size(), plain.get(0)))) {
            experiments.need(Need.ALIKE);
            return;
        }
        if (events.size() > Reduction.FEW) {
            experiments.need(new Need(
                    Need.Sort.SIZE,
                    "a large record",
                    "a batch of "
                            + Show.count(JsonArray.of(events, StoredEvent::json).encodedSize(), "byte")));
            return;
        }
        for (int i = 0; i < events.size(); i++) {
            int at = i;
            JsonObject shrunk = new ValueShrinker(experiments)
                    .record(
                            events.get(at).json().with("seq", 1),
                            plain.get(at).json(),
                            field -> Optional.empty(),
                            json -> {
                                var changed = new ArrayList<>(events);
                                changed.set(at, new StoredEvent(json));
                                return test.test(changed);
                            });
            events.set(at, new StoredEvent(shrunk));
        }
    }

    private byte[] content(byte[] content, byte[] plain, Predicate<byte[]> test) {
        if (test.test(plain)) {
            return plain;
        }
        if (content.length > plain.length && test.test(filler(content.length))) {
            var size = Reduction.least(plain.length, content.length, length -> test.test(filler(length)));
            experiments.need(new Need(Need.Sort.SIZE, "a large record", "content of " + size.words("byte")));
            return filler(size.fails());
        }
        if (content.length > FEW_BYTES) {
            var size = Reduction.least(0, content.length, length -> test.test(Arrays.copyOf(content, length)));
            if (size.fails() <= FEW_BYTES) {
                return content(Arrays.copyOf(content, size.fails()), plain, test);
            }
            experiments.need(new Need(Need.Sort.SIZE, "a large record", "content like this of " + size.words("byte")));
            return Arrays.copyOf(content, size.fails());
        }
        List<Integer> places = IntStream.range(0, content.length).boxed().toList();
        byte[] kept = pick(content, Reduction.fewest(places, some -> test.test(pick(content, some)), count -> {}));
        String shown = "the content [" + HexFormat.ofDelimiter(" ").formatHex(kept, 0, Math.min(12, kept.length))
                + (kept.length > 12 ? " ...]" : "]");
        experiments.need(
                kept.length == 0
                        ? new Need(Need.Sort.OPTION, "empty content")
                        : new Need(Need.Sort.OPTION, "particular bytes", shown));
        return kept;
    }

    private static byte[] pick(byte[] content, List<Integer> places) {
        byte[] picked = new byte[places.size()];
        IntStream.range(0, picked.length).forEach(i -> picked[i] = content[places.get(i)]);
        return picked;
    }

    private static byte[] filler(int length) {
        return Bytes.text(TextShrinker.filler(length));
    }
}
