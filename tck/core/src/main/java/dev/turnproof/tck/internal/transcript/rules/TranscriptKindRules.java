package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.probe.MessageKind;
import dev.turnproof.tck.internal.transcript.probe.MessageTrips;
import dev.turnproof.tck.internal.transcript.probe.SampleEntries;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Every kind of message that a turn produces. */
public interface TranscriptKindRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-340",
            text = "A system message comes back.",
            cause = "a role that the schema does not know, or that is read back as another")
    default void systemMessageComesBack(MessageTrips store) {
        store.probe().require(Ability.SYSTEM_MESSAGES);
        store.keeps(Message.system("Be brief."), Message.user("Hello"));
    }

    @Tag("history")
    @Rule(
            id = "HIST-341",
            text = "A tool call and its result come back with their id, name, arguments and data.",
            cause = "a schema that has room for text only")
    default void toolRoundComesBack(MessageTrips store) {
        store.probe().require(Ability.TOOL_MESSAGES);
        store.keeps(SampleEntries.toolRound(SampleEntries.call("c1", "rain"), "dry"));
    }

    @Tag("history")
    @Rule(
            id = "HIST-342",
            text = "Several calls in one message come back in order, with the text beside them.",
            cause = "room for one call, or calls kept in a map")
    default void parallelCallsComeBack(MessageTrips store) {
        store.probe().requireKept(Ability.TOOL_MESSAGES);
        List<ToolCall> calls = Stream.of("c2", "c3", "c1")
                .map(id -> SampleEntries.call(id, id))
                .toList();
        store.keeps(SampleEntries.join(
                List.of(Message.assistant("Let me look.", calls)),
                calls.stream()
                        .map(call -> Message.toolResult(call, "for " + call.id()))
                        .toList()));
    }

    @Tag("history")
    @Rule(id = "HIST-343", text = "Two turns may use the same tool call id.", cause = "a call id that is used as a key")
    default void callIdsMayRepeat(MessageTrips store) {
        store.probe().requireKept(Ability.TOOL_MESSAGES);
        store.keeps(SampleEntries.join(
                SampleEntries.toolRound(SampleEntries.call("call_0", "rain"), "dry"),
                SampleEntries.toolRound(SampleEntries.call("call_0", "wind"), "calm")));
    }

    @Tag("history")
    @Rule(
            id = "HIST-344",
            text = "Tool arguments come back as the text that arrived.",
            cause = "arguments that are parsed and written again, with numbers passing through a double")
    default void argumentsStayText(MessageTrips store) {
        store.probe().requireKept(Ability.TOOL_MESSAGES);
        for (String arguments :
                List.of("{\"n\":9007199254740993}", "{}", "{ \"b\": 1.0, \"a\": 2 }", "{\"cut\": \"of")) {
            store.keeps(SampleEntries.toolRound(new ToolCall("c1", "search", arguments), "done"));
        }
    }

    @Checks(Guarantee.METADATA)
    @Tag("history")
    @Rule(
            id = "HIST-345",
            text = "A message's metadata, such as a provider's reasoning signature, comes back.",
            cause = "a schema that has no room for it")
    default void metadataComesBack(MessageTrips store) {
        store.probe().require(Ability.METADATA);
        store.keeps(MessageKind.SIGNED.with("c2ln+/=="));
    }

    @Checks(Guarantee.METADATA)
    @Tag("history")
    @Rule(
            id = "HIST-346",
            text = "Nested metadata keeps its structure and its numbers.",
            cause = "values that are turned into strings or doubles")
    default void nestedMetadataComesBack(MessageTrips store) {
        store.probe().requireKept(Ability.METADATA);
        JsonObject metadata = JsonObject.parse("""
                {"usage": {"tokens": 9007199254740991, "cost": 0.25, "cached": false, "parts": [1, "1", []]}}""");
        store.keeps(Message.assistant("answer").withMetadata(metadata));
    }

    @Tag("history")
    @Rule(
            id = "HIST-349",
            since = 2,
            text = "Messages come back in the order given, also where no model would take them so.",
            cause =
                    "a store that mends a conversation: it drops a call without a result, merges replies, or keeps one system message")
    default void anyOrderOfRolesIsKept(MessageTrips store) {
        store.keepsAnyOrderOfRoles();
    }
}
