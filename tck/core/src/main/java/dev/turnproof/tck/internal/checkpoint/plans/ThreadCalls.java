package dev.turnproof.tck.internal.checkpoint.plans;

import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.checkpoint.call.ThreadKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes up the calls on one thread, and names its checkpoints in the order in which it does so. */
public final class ThreadCalls {
    private final ThreadKey key;
    private int made;

    ThreadCalls(ThreadKey key) {
        this.key = key;
    }

    public ThreadKey key() {
        return key;
    }

    /** The name of the checkpoint with this number, from 1. */
    public String id(int number) {
        return key.letter() + number;
    }

    public SaverCall put() {
        return new SaverCall(SaverCall.Verb.PUT, key, null, SaverCall.plain(id(++made)), false);
    }

    public List<SaverCall> puts(int count) {
        return Stream.generate(this::put).limit(count).toList();
    }

    /** By a checkpoint with a new id, as a graph does when a person edits its state. */
    public SaverCall replace(String id) {
        return new SaverCall(SaverCall.Verb.REPLACE, key, id, SaverCall.plain(id(++made)), false);
    }

    public SaverCall replaceLatest() {
        return replace(id(made));
    }

    public SaverCall get(String id) {
        return SaverCall.of(SaverCall.Verb.READ, key, id);
    }

    public SaverCall latest() {
        return SaverCall.of(SaverCall.Verb.READ, key, null);
    }

    public SaverCall list() {
        return SaverCall.of(SaverCall.Verb.LIST, key, null);
    }

    public SaverCall release() {
        return SaverCall.of(SaverCall.Verb.RELEASE, key, null);
    }

    /** That many writes of one kind, with the puts that they need. The last call is of that kind. */
    List<SaverCall> writes(SaverCall.Verb verb, int count, UnaryOperator<SaverCall> filling) {
        var calls = new ArrayList<SaverCall>();
        for (int i = 0; i < count; i++) {
            if (i == 0 || verb != SaverCall.Verb.REPLACE) {
                calls.add(put());
            }
            if (verb != SaverCall.Verb.PUT) {
                calls.add(verb == SaverCall.Verb.REPLACE ? replaceLatest() : release());
            }
        }
        return calls.stream().map(filling).toList();
    }
}
