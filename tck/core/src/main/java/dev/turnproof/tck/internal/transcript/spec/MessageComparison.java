package dev.turnproof.tck.internal.transcript.spec;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.MessageText;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.transcript.Entry;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Compares the messages that a read gave with those that were written. A store may add metadata and fields of its own,
 * so only those are compared that some message of the case has had.
 */
public final class MessageComparison {
    private final UnaryOperator<Message> asRead;
    private final Map<Message, Message> translated = new ConcurrentHashMap<>();
    private final Set<String> metadataNames = ConcurrentHashMap.newKeySet();
    private final Set<String> fieldNames = ConcurrentHashMap.newKeySet();

    /** @param asRead what a message with parts of a framework's own comes back as */
    public MessageComparison(UnaryOperator<Message> asRead) {
        this.asRead = asRead;
    }

    void noteWritten(List<Entry> written) {
        for (Entry entry : written) {
            metadataNames.addAll(entry.message()
                    .metadata()
                    .without(FrameworkModel.KEY)
                    .fields()
                    .keySet());
            fieldNames.addAll(
                    FrameworkModel.partsOf(due(entry.message())).fields().keySet());
        }
    }

    private Message due(Message written) {
        return written.metadata().has(FrameworkModel.KEY) ? translated.computeIfAbsent(written, asRead) : written;
    }

    Optional<Supplier<Mismatch>> between(List<Entry> written, List<Entry> read, Demand demand) {
        List<Json> expected = written.stream()
                .map(entry -> compared(entry, due(entry.message()), demand))
                .toList();
        var observed = new ArrayList<>(read.stream()
                .map(entry -> compared(entry, entry.message(), demand))
                .toList());
        for (int i = 0; demand == Demand.ROUGH && i < Math.min(written.size(), read.size()); i++) {
            if (!StandardCharsets.UTF_8
                    .newEncoder()
                    .canEncode(written.get(i).message().text())) {
                observed.set(i, expected.get(i));
            }
        }
        return expected.equals(observed)
                ? Optional.empty()
                : Optional.of(() -> new Mismatch(
                        MismatchKind.between(expected, observed),
                        MessageText.of(written).equals(MessageText.of(read))
                                ? "exactly what was written"
                                : MessageText.of(written),
                        Difference.between("messages", JsonArray.of(expected), JsonArray.of(observed))
                                .orElse("")));
    }

    /** A framework's fields come first, so that a difference is named in its terms. */
    private Json compared(Entry entry, Message message, Demand demand) {
        var fields = new LinkedHashMap<>(only(fieldNames, FrameworkModel.partsOf(message)));
        message.withMetadata(JsonObject.of(only(metadataNames, message.metadata())))
                .toJson()
                .fields()
                .forEach(fields::putIfAbsent);
        return switch (demand) {
            case IDS -> JsonObject.of(fields).with("id", entry.id());
            case TIMES -> JsonObject.of(fields).with("time", Objects.toString(entry.time(), null));
            default -> JsonObject.of(fields);
        };
    }

    private static Map<String, Json> only(Set<String> names, JsonObject object) {
        var fields = new LinkedHashMap<>(object.fields());
        fields.keySet().retainAll(names);
        return fields;
    }
}
