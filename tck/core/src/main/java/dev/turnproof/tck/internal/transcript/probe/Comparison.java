package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.transcript.Entry;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** Compares transcripts by their messages. Ids and times have rules of their own. */
final class Comparison {
    private Comparison() {}

    static List<Message> messages(List<Entry> entries) {
        return entries.stream()
                .map(Entry::message)
                .map(Comparison::withoutAdditions)
                .toList();
    }

    static Optional<String> difference(List<Entry> expected, List<Entry> observed) {
        return Difference.between(
                "the transcript",
                JsonArray.of(messages(expected), Message::toJson),
                JsonArray.of(messages(observed), Message::toJson));
    }

    private static Message withoutAdditions(Message message) {
        var ours = new HashMap<>(message.metadata().fields());
        ours.keySet().retainAll(Samples.METADATA_NAMES);
        return message.withMetadata(JsonObject.of(ours));
    }
}
