package dev.turnproof.selftest.store;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.session.Session;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.LinkedHashSet;

/** Stores that change one kind of value. */
final class ValueFaults {
    private ValueFaults() {}

    static void addTo(Faults faults) {
        faults.add("text is stored as Latin-1")
                .caughtBy("HIST-21", "is \"?\", not")
                .changingTexts(
                        text -> new String(text.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1));

        faults.add("text is normalised")
                .caughtBy("HIST-22", "is \"\u00e9\", not")
                .changingTexts(text -> Normalizer.normalize(text, Normalizer.Form.NFC));

        faults.add("NUL is a storage error")
                .from("langchain-ai/langgraph#1878")
                .caughtBy("HIST-23", "unsupported Unicode escape")
                .changingTexts(text -> {
                    if (text.contains("\0")) {
                        throw new StorageException("unsupported Unicode escape");
                    }
                    return text;
                });

        faults.add("half a surrogate pair becomes a question mark")
                .caughtBy("HIST-24", "is \"?\", not \"\\ud83d\"")
                .changingTexts(text -> new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8));

        faults.add("a session that cannot be encoded is acknowledged and not saved")
                .from("NousResearch/hermes-agent#67379")
                .caughtBy("HIST-24", "-> nothing expected:")
                .in(() -> new SoundSessions() {
                    @Override
                    long save(Session session) {
                        return session.encode().replace("\\\\", "").matches("(?si).*\\\\ud[89a-f].*")
                                ? nextRevision(session.id())
                                : super.save(session);
                    }
                });

        faults.add("an empty string is stored as null")
                .caughtBy("HIST-25", "is null, not \"\"")
                .changingValues(value -> value.equals(Json.of("")) ? JsonLiteral.NULL : value);

        faults.add("text is trimmed").caughtBy("HIST-26", "is \"\", not \" \"").changingTexts(String::trim);

        faults.add("line ends are unified")
                .caughtBy("HIST-27", "is \"\\n\", not \"\\r\\n\"")
                .changingTexts(text -> text.replace("\r\n", "\n"));

        faults.add("a leading byte order mark is dropped")
                .caughtBy("HIST-28", "is \"\", not \"\\ufeff\"")
                .changingTexts(text -> text.replaceFirst("^\ufeff", ""));

        faults.add("markup is escaped on the way in")
                .caughtBy("HIST-29", "&lt;")
                .changingTexts(text -> text.replace("<", "&lt;"));

        faults.add("backslashes are unescaped once too often")
                .caughtBy("HIST-29", "is \"\\\\\", not \"\\\\\\\\\"")
                .changingTexts(text -> text.replace("\\\\", "\\"));

        faults.add("text that is JSON becomes structure")
                .caughtBy("HIST-30", "is {\"\":1}, not")
                .changingValues(value ->
                        value instanceof JsonString text && text.value().startsWith("{\"")
                                ? Json.parse(text.value())
                                : value);

        faults.add("keys in text are redacted")
                .caughtBy("HIST-30", "[redacted]")
                .changingTexts(text -> text.replaceAll("sk-\\w{20,}", "[redacted]"));

        faults.add("null fields are left out")
                .caughtBy("HIST-31", "is missing; it was null")
                .changingValues(Rewrite.dropping((name, value) -> value.equals(JsonLiteral.NULL)));

        faults.add("an empty array becomes an empty object")
                .caughtBy("HIST-32", "is {}, not []")
                .changingValues(value -> value.equals(JsonArray.EMPTY) ? JsonObject.EMPTY : value);

        faults.add("zero is left out as a default")
                .caughtBy("HIST-33", "is missing; it was 0")
                .changingValues(Rewrite.dropping((name, value) -> value.equals(Json.of(0))));

        faults.add("arrays are stored as sets")
                .caughtBy("HIST-34", "has 1 item, not 2")
                .changingValues(value ->
                        value instanceof JsonArray array ? JsonArray.of(new LinkedHashSet<>(array.items())) : value);

        faults.add("integers have 32 bits")
                .caughtBy("HIST-35", "is -2147483648, not 2147483648")
                .changingValues(Rewrite.numbers(
                        number -> number.scale() == 0 ? BigDecimal.valueOf(number.intValue()) : number));

        faults.add("fractions have six decimals")
                .caughtBy("HIST-36", "is 0.300000, not")
                .changingValues(Rewrite.numbers(
                        number -> number.scale() > 6 ? number.setScale(6, RoundingMode.HALF_UP) : number));

        faults.add("numbers pass through a double")
                .caughtBy("HIST-37", "not 9007199254740993")
                .changingValues(Rewrite.numbers(number -> BigDecimal.valueOf(number.doubleValue())));

        faults.add("dots in keys become underscores")
                .caughtBy("HIST-38", "[\".\"] is missing")
                .changingValues(Rewrite.keys(key -> key.replace('.', '_')));

        faults.add("prototype keys are stripped")
                .caughtBy("HIST-39", "__proto__ is missing")
                .changingValues(Rewrite.dropping((name, value) -> name.equals("__proto__")));

        faults.add("the store's own version field is taken out of every record")
                .caughtBy("HIST-40", "session._version is missing")
                .changingRecords(record -> record.without("_version"));

        faults.add("records may be only 64 levels deep")
                .caughtBy("HIST-41", "nested too deeply")
                .changingRecords(record -> {
                    if (record.depth() > 64) {
                        throw new StorageException("nested too deeply");
                    }
                    return record;
                });

        faults.add("chunks of 64 KiB are decoded one by one")
                .caughtBy("HIST-42", "near character")
                .changingTexts(text -> {
                    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                    if (bytes.length <= 65_536) {
                        return text;
                    }
                    var decoded = new StringBuilder();
                    for (int from = 0; from < bytes.length; from += 65_536) {
                        decoded.append(
                                new String(bytes, from, Math.min(65_536, bytes.length - from), StandardCharsets.UTF_8));
                    }
                    return decoded.toString();
                });

        faults.add("a private character is the format's separator")
                .caughtBy("HIST-43", "is \"\", not \"\\ue123\"")
                .changingTexts(text -> text.split("\ue123", -1)[0]);

        faults.add("keys are cut at 255 characters")
                .caughtBy("HIST-44", "(256 characters)] is missing")
                .changingValues(Rewrite.keys(key -> Rewrite.cut(key, 255)));

        faults.add("text that needs escaping takes a path that knows only ASCII")
                .caughtMatching("HIST-45", "\\?.*, not \"")
                .changingTexts(
                        text -> text.matches("(?s).*[\"\\\\\\p{Cntrl}].*") ? text.replaceAll("\\P{ASCII}", "?") : text);

        faults.add("events alone lose their nulls")
                .caughtBy("HIST-31", "events[0].extra is missing; it was null")
                .changingEvents(events -> events.stream()
                        .map(event -> new StoredEvent(
                                Rewrite.without(event.json(), (name, value) -> value.equals(JsonLiteral.NULL))))
                        .toList());
    }
}
