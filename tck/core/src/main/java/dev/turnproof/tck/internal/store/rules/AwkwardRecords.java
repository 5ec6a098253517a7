package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.field;
import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.named;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import dev.turnproof.tck.internal.store.probe.ArtifactProbe;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.RoundTrips;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One of everything that is hard to store, for the rules that read it again after a restart. */
final class AwkwardRecords {
    private AwkwardRecords() {}

    /** Leaves out the kinds that the store gets wrong straight away, since each has its own rule. */
    static void storeAll(StoreProbe probe) {
        for (Texts kind : Texts.values()) {
            probe.ifItWorks(part -> storeTexts(part, kind.examples()));
        }
        probe.ifItWorks(
                part -> storeTexts(part, List.of(Texts.wide(3_000, probe.trial().random()))));
        // Long enough for the borders of a reader's buffers to fall inside characters.
        int characters = probe.trial().effort().pick(10_000, 80_000, 400_000);
        probe.ifItWorks(part -> new RoundTrips(part)
                .store(List.of(Json.of(Texts.wide(characters, probe.trial().random())))));
        for (Values kind : Values.values()) {
            if (kind != Values.BEYOND_DOUBLES) {
                probe.ifItWorks(part -> new RoundTrips(part).store(kind.examples()));
            }
        }
        probe.ifItWorks(part -> new RoundTrips(part)
                .store(
                        Values.bookkeeping(Json.of(1)),
                        List.of(Values.nested(probe.limits().depth() / 2))));
        int most = probe.trial().effort().pick(1, 12, Integer.MAX_VALUE);
        for (NearIds kind : NearIds.values()) {
            probe.ifItWorks(part -> storeIds(
                    part,
                    Stream.concat(kind.whole().stream(), kind.around("id").stream())
                            .limit(most)
                            .toList()));
            probe.ifItWorks(part -> storeScopes(
                    part,
                    kind.around(part.trial().subject().uniqueName()).stream()
                            .limit(most / 2)
                            .toList()));
        }
        probe.ifItWorks(part ->
                storeIds(part, NearIds.longest("id", probe.limits().idBytes()).subList(0, 3)));
        if (probe.has(Port.SESSIONS)) {
            probe.ifItWorks(part -> Stream.concat(Edits.FINE_TIMES.stream(), Edits.FAR_TIMES.stream())
                    .forEach(time -> new SessionProbe(part)
                            .checkRead(new SessionProbe(part).create(time, Edits.allTimes(time)))));
            probe.ifItWorks(part -> Edits.RETENTIONS.forEach(retention -> new Records(part, part.id("s-" + retention))
                    .write(field("retention", retention))
                    .check()));
        }
        if (probe.has(Port.ARTIFACTS)) {
            probe.ifItWorks(part -> Stream.of(List.of(new byte[0]), Bytes.binary(), Bytes.tempting())
                    .flatMap(List::stream)
                    .forEach(content -> {
                        String name = part.samples().mark();
                        new ArtifactProbe(part).put(name, content);
                        new ArtifactProbe(part).checkRead(name);
                    }));
        }
    }

    private static void storeTexts(StoreProbe part, List<String> texts) {
        var values = new ArrayList<Json>();
        texts.forEach(text -> values.addAll(List.of(Json.of(text), JsonObject.EMPTY.with(text, 1))));
        new RoundTrips(part).store(values);
        new Records(part, part.id("named")).write(named(String.join("", texts))).check();
    }

    private static void storeIds(StoreProbe part, List<String> ids) {
        List<Records> all = ids.stream()
                .map(id -> new Records(part, id, id, id).write(inWorkspace(id)))
                .toList();
        all.forEach(Records::check);
    }

    private static void storeScopes(StoreProbe part, List<String> scopes) {
        List<Records> all = scopes.stream()
                .filter(part.limits()::admitsId)
                .map(scope -> Records.in(part.in(new Scope(scope))).write())
                .toList();
        all.forEach(Records::check);
    }
}
