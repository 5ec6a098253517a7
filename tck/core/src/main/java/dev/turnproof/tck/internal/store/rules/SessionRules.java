package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.archived;
import static dev.turnproof.tck.internal.store.call.SessionChange.field;
import static dev.turnproof.tck.internal.store.call.SessionChange.fields;
import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.pinned;
import static dev.turnproof.tck.internal.store.call.SessionChange.updatedAt;
import static dev.turnproof.tck.internal.store.call.SessionChange.without;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.probe.EditRoute;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.RoundTrips;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** A session comes back as it was saved. */
public interface SessionRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-01",
            text = "A created session reads back whole, at the revision that create gave.",
            cause = "the store saves only the fields that it knows, or returns another revision than it stored")
    default void createdSessionReadsBack(SessionProbe sessions) {
        sessions.create("s", pinned(), archived(), inWorkspace(sessions.probe().id("w")), updatedAt(5));

        sessions.checkRead("s");
    }

    @Tag("history")
    @Rule(
            id = "HIST-02",
            text = "A session that was never created reads as nothing, and reading creates nothing.",
            cause = "a read that throws on a miss, or makes an empty session")
    default void missingSessionReadsAsNothing(SessionProbe sessions) {
        sessions.checkRead("s");
        sessions.create("other");
        sessions.checkRead("s");
        sessions.create("s");

        sessions.checkRead("s");
    }

    @Tag("history")
    @Rule(
            id = "HIST-03",
            text = "An update replaces the whole session, so a field that it leaves out is gone.",
            cause = "the update merges fields, as HSET and $set do")
    default void updateReplacesEverything(SessionProbe sessions) {
        var lease = JsonObject.EMPTY.with("owner", "a").with("token", 1);
        var full = sessions.create(
                "s", pinned(), archived(), inWorkspace(sessions.probe().id("w")), field("lease", lease));
        var thinner = sessions.update(full, field("lease", lease.without("token")));
        sessions.checkRead(thinner);

        sessions.checkRead(sessions.update(thinner, without("history"), without("messages"), without("turns")));
    }

    @Tag("history")
    @Rule(
            id = "HIST-04",
            text = "An update may grow, shrink, reorder or edit a list.",
            cause = "the store takes lists to be append-only, or compares only their lengths or ends")
    default void listsMayChangeInAnyWay(SessionProbe sessions) {
        var stored = sessions.create("s");
        for (String letters :
                List.of("abc", "abcd", "axcd", "axcde", "xbcdef", "fedcbx", "fed", "ed", "", "aa", "aaa")) {
            var items = JsonArray.of(
                    letters.chars().mapToObj(Character::toString).toList(),
                    letter -> JsonObject.EMPTY.with("id", letter));
            stored = sessions.update(stored, field("history", items), field("messages", items), field("turns", items));

            sessions.checkRead(stored);
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-05",
            text = "An update of any one field is stored.",
            cause = "a column that only create writes, or a change detector that overlooks the field")
    default void eachFieldCanChangeAlone(SessionProbe sessions) {
        for (EditRoute route : EditRoute.values()) {
            var stored = sessions.create("by-" + route);

            for (SessionChange change : Edits.ofOneField(sessions.probe())) {
                stored = sessions.edit(route, stored, change);
                sessions.checkRead(stored);
            }
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-06",
            text = "A deleted session is gone, and one created under its id inherits nothing.",
            cause = "a soft delete, or rows of the old session that no cascade removed")
    default void deleteLeavesNothing(SessionProbe sessions) {
        sessions.delete(sessions.update(sessions.create("s"), pinned(), archived(), field("lease", "old")));
        sessions.checkRead("s");
        sessions.create("s", without("history"), field("turns", JsonArray.EMPTY));

        sessions.checkRead("s");
    }

    @Tag("history")
    @Rule(
            id = "HIST-07",
            text = "The state of a turn in progress is stored like any other field.",
            cause = "the store drops what it takes for transient: the lease, the queue or the active run")
    default void runtimeStateIsStored(SessionProbe sessions) {
        var lease = JsonObject.EMPTY.with("owner", "a").with("token", 7).with("expiresAt", "2001-01-01T00:00:00.000Z");
        var state = JsonObject.EMPTY
                .with("lease", lease)
                .with("leaseEpoch", 7)
                .with("activeRun", JsonObject.EMPTY.with("runId", "r"))
                .with("queuedPrompts", JsonArray.of(Json.of("next"), Json.of("next")))
                .with("archives", JsonArray.of(JsonObject.EMPTY.with("id", "a")))
                .with("context", JsonObject.EMPTY.with("tokens", 120))
                .with("lastContinuationPrompt", "go on");
        sessions.checkRead(sessions.create("created", fields(state)));

        sessions.checkRead(sessions.update(sessions.create("updated"), fields(state)));
    }

    @Tag("history")
    @Rule(
            id = "HIST-08",
            text = "A store needs only the eight summary fields of a session, and adds none.",
            cause = "a schema with defaults, or code that expects the lists to be arrays")
    default void onlyTheSummaryIsNeeded(SessionProbe sessions) {
        var bare = sessions.create("s", without("history"), without("messages"), without("turns"));
        sessions.checkRead(bare);

        sessions.checkRead(sessions.update(
                bare, field("history", "text"), field("messages", JsonLiteral.NULL), field("turns", JsonObject.EMPTY)));
    }

    @Tag("history")
    @Rule(
            id = "HIST-09",
            text = "Times keep their milliseconds.",
            cause = "a column or a formatter of whole seconds, or a time held as a float")
    default void millisecondsAreKept(SessionProbe sessions) {
        for (String time : Edits.FINE_TIMES) {
            sessions.checkRead(sessions.create(time, Edits.allTimes(time)));
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-10",
            text = "Times are the caller's data: they may go backwards, or lie far in the past or the future.",
            cause = "the store stamps, clamps or compares times, or its time type has a narrow range")
    default void timesAreTheCallers(SessionProbe sessions) {
        var stored = sessions.create("s", updatedAt(60));

        for (String time : Edits.FAR_TIMES) {
            sessions.checkRead(sessions.create(time, Edits.allTimes(time)));
            for (EditRoute route : EditRoute.values()) {
                stored = sessions.edit(route, sessions.update(stored), field("updatedAt", time));
                sessions.checkRead(stored);
            }
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-11",
            text = "Retention is any string, and the store does not act on it.",
            cause = "an enum column, or an expiry that hides old one-off sessions")
    default void retentionIsOnlyData(SessionProbe sessions) {
        for (String retention : Edits.RETENTIONS) {
            sessions.create(
                    "s-" + retention, field("retention", retention), Edits.allTimes("2001-01-01T00:00:00.000Z"));
        }

        sessions.probe().checkEverything();
    }

    @Tag("history")
    @Rule(
            id = "HIST-12",
            text =
                    "Append replaces the head and adds items to each list, as the default built on read and update does.",
            cause = "the fast path drops, repeats or reorders items, or merges the head")
    default void appendAgreesWithTheDefault(SessionProbe sessions) {
        var stored = sessions.create("s", pinned(), field("lease", "held"), without("turns"));
        stored = sessions.append(stored, updatedAt(1));
        sessions.checkRead(stored);
        stored = sessions.append(stored, field("history", JsonArray.EMPTY), field("messages", JsonArray.EMPTY));
        sessions.checkRead(stored);
        stored = sessions.update(stored, field("history", JsonArray.EMPTY));
        for (int turn = 0; turn < 12; turn++) {
            stored = sessions.append(stored);
        }

        sessions.checkRead(stored);
    }

    @Tag("history")
    @Rule(
            id = "HIST-13",
            text = "The head is the session with its lists emptied, at the same revision.",
            cause = "the fast path reads a copy that some write does not keep current")
    default void headAgreesWithTheDefault(SessionProbe sessions) {
        sessions.checkHead("s");
        var stored = sessions.create("s", field("lease", "held"), without("turns"));
        sessions.checkHead("s");
        stored = sessions.append(stored, pinned());
        sessions.checkHead("s");
        stored = sessions.update(stored, archived());
        sessions.checkHead("s");
        sessions.delete(stored);

        sessions.checkHead("s");
    }

    @Tag("history")
    @Rule(
            id = "HIST-14",
            text =
                    "The ports are independent: events and artifacts need no session, and removing one kind leaves the others.",
            cause = "a foreign key, a cascade, or one folder for all that belongs to a session")
    default void portsAreIndependent(StoreProbe probe) {
        for (Port first : Port.values()) {
            var records = new Records(probe, probe.id("without-" + first)).write();
            records.remove(first);

            records.check();
            records.write().check();
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-15",
            text = "Messages of every kind are kept, with their tool calls, results and opaque metadata.",
            cause = "messages are mapped to a role and a text")
    default void everyKindOfMessageIsKept(RoundTrips store) {
        var call = new ToolCall("call_1", "lookup", "{ \"id\": 9007199254740993 }");
        List<Json> round = Stream.of(
                        Message.system("Be brief."),
                        Message.user("Look it up."),
                        Message.assistant("", List.of(call)).withMetadata(JsonObject.EMPTY.with("signature", "c2ln")),
                        Message.toolResult(call, "{\"found\": true}"),
                        Message.assistant("Found it."))
                .<Json>map(Message::toJson)
                .toList();

        store.store(JsonObject.EMPTY.with("messages", JsonArray.of(round)), round);
        if (store.probe().has(Port.SESSIONS)) {
            var sessions = new SessionProbe(store.probe());
            sessions.checkRead(sessions.append(
                    sessions.create("s", field("history", JsonArray.of(round))),
                    field("history", JsonArray.of(round))));
        }
    }
}
