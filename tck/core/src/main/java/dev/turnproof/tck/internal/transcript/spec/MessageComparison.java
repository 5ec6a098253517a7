package dev.turnproof.tck.internal.transcript.spec;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.MessageText;
import dev.turnproof.tck.transcript.Entry;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Compares the messages that a read gave with those that were written. A store may add metadata of its own. */
public final class MessageComparison {
    Optional<Supplier<Mismatch>> between(List<Entry> written, List<Entry> read, Demand demand) {
        var names = new HashSet<>(Set.of(MessageText.SIGNATURE));
        written.forEach(
                entry -> names.addAll(entry.message().metadata().fields().keySet()));
        List<Json> expected =
                written.stream().map(entry -> compared(entry, names, demand)).toList();
        var observed = new ArrayList<>(
                read.stream().map(entry -> compared(entry, names, demand)).toList());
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

    private static Json compared(Entry entry, Set<String> metadataNames, Demand demand) {
        var metadata = new HashMap<>(entry.message().metadata().fields());
        metadata.keySet().retainAll(metadataNames);
        JsonObject json = entry.message().withMetadata(JsonObject.of(metadata)).toJson();
        return switch (demand) {
            case IDS -> json.with("id", entry.id());
            case TIMES -> json.with("time", Objects.toString(entry.time(), null));
            default -> json;
        };
    }
}
