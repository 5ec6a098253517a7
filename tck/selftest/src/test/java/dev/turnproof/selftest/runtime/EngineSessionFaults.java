package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;
import static dev.turnproof.selftest.runtime.RuntimeFaults.layered;
import static dev.turnproof.selftest.runtime.RuntimeFaults.miswired;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.SessionEdit;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Host;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.runtime.stage.PortCall;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Engines that mishandle a session outside its turns. */
final class EngineSessionFaults {
    private static final Set<String> KNOWN_FIELDS = ConcurrentHashMap.newKeySet();

    static final List<Fault> ALL = List.of(
            listsArchived(),
            latestIsFirst(),
            purgesAll(),
            existenceCreates(),
            dropsDamage(),
            dropsUnknownFields(),
            revertsEdits(),
            lastWriteWins());

    private EngineSessionFaults() {}

    private static Fault listsArchived() {
        return layered("the list keeps archived sessions", real -> new Layer(real) {

                    @Override
                    public List<CatalogEntry> list() {
                        return page(CatalogQuery.first(200)).entries();
                    }
                })
                .caughtBy("CAT-201", "\"d\" is surplus");
    }

    private static Fault latestIsFirst() {
        return layered("the latest session is the first in the catalog", real -> new Layer(real) {

                    @Override
                    public Optional<Conversation> latest() {
                        return list().stream().findFirst().map(entry -> require(entry.id()));
                    }
                })
                .caughtBy("CAT-202", "is \"pinned\", not \"used\"");
    }

    private static Fault purgesAll() {
        return layered("the purge ignores the age", real -> new Layer(real) {

                    @Override
                    public int purgeOneOffs(Duration age) {
                        return super.purgeOneOffs(Duration.ZERO);
                    }
                })
                .caughtBy("CAT-203", "the number purged");
    }

    private static Fault existenceCreates() {
        return layered("readExisting creates the fallback session", real -> new Layer(real) {

                    @Override
                    public Optional<Conversation> readExisting(String id) {
                        return read(id);
                    }
                })
                .caughtBy("CAT-204", "readExisting in an empty scope");
    }

    private static Fault dropsDamage() {
        return miswired(
                        "a damaged history item is dropped silently",
                        (call, proceed) -> Seams.readAs(
                                proceed.get(),
                                json -> json.with(
                                        "history",
                                        JsonArray.of(json.array("history").items().stream()
                                                .filter(JsonObject.class::isInstance)
                                                .toList()))))
                .from("Heddle")
                .caughtBy("HIST-201", "Expected: corrupt");
    }

    private static Fault dropsUnknownFields() {
        return fault("a session keeps only the fields that some engine has written", () -> new SoundEngine() {
                    @Override
                    @Nullable
                    Object store(PortCall call, Supplier<@Nullable Object> proceed) {
                        if (call.arguments().get(0) instanceof Session written) {
                            KNOWN_FIELDS.addAll(written.json().fields().keySet());
                        }
                        return Seams.readAs(proceed.get(), json -> {
                            var fields = new HashMap<>(json.fields());
                            fields.keySet().retainAll(KNOWN_FIELDS);
                            return JsonObject.of(fields);
                        });
                    }
                })
                .caughtBy("HIST-202", "the unknown field");
    }

    private static Fault revertsEdits() {
        return layered("a rename or pin made during a turn is reverted", real -> new Layer(real) {
                    private SessionEdit asItWas = SessionEdit.NONE;

                    @Override
                    public RunRef send(Send send, Host host) {
                        SessionSummary read = require(send.sessionId()).summary();
                        asItWas = asItWas.withName(read.name()).withPinned(read.pinned());
                        return super.send(send, host);
                    }

                    @Override
                    TurnResult await(RunRef run) {
                        TurnResult result = super.await(run);
                        edit(run.sessionId(), asItWas);
                        return result;
                    }
                })
                .from("Heddle")
                .caughtBy("REV-201", "the name and the pin");
    }

    private static Fault lastWriteWins() {
        return layered("reset ignores the expected revision", real -> new Layer(real) {

                    @Override
                    public Conversation reset(String id, long revision) {
                        return reset(id);
                    }
                })
                .caughtBy("REV-202", "Expected: revision_conflict");
    }
}
