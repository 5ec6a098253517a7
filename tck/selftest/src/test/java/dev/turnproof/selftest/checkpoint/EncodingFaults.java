package dev.turnproof.selftest.checkpoint;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Savers that change what a checkpoint holds. */
final class EncodingFaults {
    static final List<FaultySaver> ALL = List.of(
            FaultySaver.of(
                    "The next node is stored in the place of the node",
                    encoding(own -> own.withNodes(own.nextNodeId(), own.nextNodeId())),
                    "HIST-601",
                    "nodeId"),
            FaultySaver.of(
                    "Names of nodes are folded to lower case",
                    encoding(own -> own.withNodes(own.nodeId().toLowerCase(Locale.ROOT), own.nextNodeId())),
                    "HIST-622",
                    "nodeId"),
            FaultySaver.of("Text is trimmed", onText(String::strip), "HIST-623", "state\\.extra"),
            FaultySaver.of(
                    "Nulls are dropped",
                    encoding(own -> JsonLiteral.NULL.equals(own.state().get("extra"))
                            ? own.withState(own.state().without("extra"))
                            : own),
                    "HIST-624",
                    "\"extra\":null"),
            FaultySaver.of("U+0000 is stripped", onText(text -> text.replace("\0", "")), "HIST-625", "u0000"),
            FaultySaver.of(
                    "A type hint is taken out of a map",
                    onValues(value -> value instanceof JsonObject map ? map.without("@type") : value),
                    "HIST-626",
                    "@type"),
            FaultySaver.of(
                    "Bytes come back as text",
                    onValues(value -> value instanceof JsonObject map && map.has("$bytes")
                            ? Json.of(map.string("$bytes"))
                            : value),
                    "HIST-627",
                    "bytes"),
            FaultySaver.of(
                    "Text is cut at 65,535 characters",
                    onText(text -> text.substring(0, Math.min(text.length(), 65_535))),
                    "HIST-628",
                    "65,53[56]"));

    private EncodingFaults() {}

    private static Function<Path, CheckpointSaver> onText(UnaryOperator<String> change) {
        return onValues(value -> value instanceof JsonString text ? Json.of(change.apply(text.value())) : value);
    }

    private static Function<Path, CheckpointSaver> onValues(UnaryOperator<Json> change) {
        return encoding(own -> {
            var fields = new LinkedHashMap<>(own.state().fields());
            fields.replaceAll((name, value) -> change.apply(value));
            return own.withState(JsonObject.of(fields));
        });
    }

    private static Function<Path, CheckpointSaver> encoding(UnaryOperator<SavedCheckpoint> change) {
        return folder -> new FolderSaver(folder) {
            @Override
            JsonObject encode(SavedCheckpoint checkpoint) {
                return change.apply(checkpoint).toJson();
            }
        };
    }
}
