package dev.turnproof.tck.internal.checkpoint.call;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One call on a saver. In a plan checkpoints have short names, which the driver exchanges for UUIDs.
 *
 * @param target the checkpoint that is read or replaced; null reads the latest
 * @param contended whether another writer may be at work on the thread, so that a saver may refuse the call
 */
public record SaverCall(
        Verb verb,
        ThreadKey thread,
        @Nullable String target,
        @Nullable SavedCheckpoint checkpoint,
        boolean contended) {

    /** {@code toString()} is the spelling in reports, baselines and saved cases. */
    public enum Verb {
        PUT,
        REPLACE,
        RELEASE,
        READ,
        LIST;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static SaverCall of(Verb verb, ThreadKey thread, @Nullable String target) {
        return new SaverCall(verb, thread, target, null, false);
    }

    /** A checkpoint with nothing awkward in it, of which every field differs from any other's. */
    public static SavedCheckpoint plain(String name) {
        return new SavedCheckpoint(name, "from-" + name, "to-" + name, JsonObject.EMPTY.with("step", name));
    }

    public boolean writes() {
        return verb != Verb.READ && verb != Verb.LIST;
    }

    public SavedCheckpoint written() {
        return Objects.requireNonNull(checkpoint);
    }

    public SaverCall changing(UnaryOperator<SavedCheckpoint> change) {
        return checkpoint == null ? this : new SaverCall(verb, thread, target, change.apply(checkpoint), contended);
    }

    /** With one more field in its state. */
    public SaverCall holding(Json value) {
        return changing(own -> own.withState(own.state().with("extra", value)));
    }

    public SaverCall contending() {
        return new SaverCall(verb, thread, target, checkpoint, true);
    }

    public SaverCall on(ThreadKey other) {
        return new SaverCall(verb, other, target, checkpoint, contended);
    }

    public SaverCall withIds(UnaryOperator<String> exchange) {
        return new SaverCall(verb, thread, target == null ? null : exchange.apply(target), checkpoint, contended)
                .changing(own -> own.withId(exchange.apply(own.id())));
    }

    public SaverReply send(CheckpointSaver saver) {
        Scope scope = thread.scope();
        String threadId = thread.threadId();
        try {
            return switch (verb) {
                case PUT -> SaverReply.of(saver.put(scope, threadId, written()));
                case REPLACE -> {
                    saver.replace(scope, threadId, Objects.requireNonNull(target), written());
                    yield SaverReply.of(new Bookmark(threadId, null));
                }
                case RELEASE -> SaverReply.of(saver.release(scope, threadId));
                case READ ->
                    SaverReply.of(saver.get(scope, threadId, target).stream().toList());
                case LIST -> SaverReply.of(saver.list(scope, threadId));
            };
        } catch (Exception e) {
            return SaverReply.threw(Show.error(e));
        }
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY
                .with("verb", verb.toString())
                .with("scope", thread.scope().id())
                .with("threadId", thread.threadId())
                .with("letter", thread.letter())
                .with("target", target)
                .with("checkpoint", checkpoint == null ? null : checkpoint.toJson())
                .with("contended", contended);
    }

    public static SaverCall fromJson(JsonObject json) {
        return new SaverCall(
                Verb.valueOf(json.string("verb").toUpperCase(Locale.ROOT)),
                new ThreadKey(new Scope(json.string("scope")), json.string("threadId"), json.string("letter")),
                json.stringOrNull("target"),
                json.objectOrNull("checkpoint", SavedCheckpoint::fromJson),
                json.bool("contended"));
    }
}
