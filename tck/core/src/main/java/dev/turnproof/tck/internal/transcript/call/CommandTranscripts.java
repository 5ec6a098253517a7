package dev.turnproof.tck.internal.transcript.call;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.harness.pipe.Hello;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.Transcripts;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code transcripts} port of a command that speaks the pipe protocol. */
record CommandTranscripts(Pipe pipe) implements Transcripts {
    /** What a command without the capability {@code scopes} is sent, and may ignore. */
    private static final String ONLY_SCOPE = "default";

    static Traits traits(Hello hello) {
        Set<String> claimed = hello.capabilities();
        Traits traits = Traits.of("the transcripts port")
                .with(Stream.of(Ability.SAVE, Ability.APPEND, Ability.LIST, Ability.LATEST)
                        .filter(ability -> claimed.contains(ability.name().toLowerCase(Locale.ROOT)))
                        .toArray(Ability[]::new))
                .withWindow(hello.window());
        for (String kind : hello.refusedMessages()) {
            traits = traits.without(
                    kind.equals("system")
                            ? Ability.SYSTEM_MESSAGES
                            : kind.equals("tool") ? Ability.TOOL_MESSAGES : Ability.METADATA);
        }
        return claimed.contains("scopes") ? traits.scopedBy("scope") : traits;
    }

    @Override
    public List<Entry> load(Key key) {
        return entries(pipe.call("transcript.load", fields(key)));
    }

    @Override
    public void save(Key key, List<Entry> entries) {
        pipe.call("transcript.save", fields(key).with("messages", messages(entries)));
    }

    @Override
    public void append(Key key, List<Entry> entries) {
        pipe.call("transcript.append", fields(key).with("messages", messages(entries)));
    }

    @Override
    public void delete(Key key) {
        pipe.call("transcript.delete", fields(key));
    }

    @Override
    public List<Entry> latest(Key key, int count) {
        return entries(pipe.call("transcript.latest", fields(key).with("count", count)));
    }

    @Override
    public List<String> list(List<String> scope) {
        return TranscriptReply.of(
                        pipe.call("transcript.list", fields(scope)).asObject().array("keys"))
                .ids();
    }

    private static JsonObject fields(Key key) {
        return fields(key.scope()).with("key", key.id());
    }

    private static JsonObject fields(List<String> scope) {
        return JsonObject.EMPTY.with("scope", scope.isEmpty() ? ONLY_SCOPE : scope.get(0));
    }

    private static JsonArray messages(List<Entry> entries) {
        return JsonArray.of(entries, entry -> entry.message().toJson());
    }

    private static List<Entry> entries(Json answer) {
        return answer.asObject().array("messages").mapObjects(message -> Entry.of(Message.fromJson(message)));
    }
}
