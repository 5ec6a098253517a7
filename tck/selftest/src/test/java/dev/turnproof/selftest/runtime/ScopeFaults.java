package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Answer;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runtimes in which one operation finds a session by its id alone. */
final class ScopeFaults {
    static final List<Fault> ALL = List.of(read(), send(), delete(), cancel(), answer(), events(), requestIds());

    private ScopeFaults() {}

    private static Fault read() {
        return fault("read ignores the scope", () -> new SoundRuntime() {
                    @Override
                    public Optional<SavedSession> read(Scope scope, String id) {
                        return super.read(owners.getOrDefault(id, scope), id);
                    }
                })
                .caughtBy("SCOPE-101", "belongs to another scope")
                .caughtBy("SCOPE-190", "is surplus");
    }

    private static Fault send() {
        return fault("send ignores the scope", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                        return super.send(owners.getOrDefault(id, scope), id, prompt, requestId);
                    }
                })
                .caughtBy("SCOPE-102", "belongs to another scope");
    }

    private static Fault delete() {
        return fault("delete ignores the scope", () -> new SoundRuntime() {
                    @Override
                    public void delete(Scope scope, String id) {
                        super.delete(owners.getOrDefault(id, scope), id);
                    }
                })
                .caughtBy("SCOPE-103", "lacks the turn \"mine\"");
    }

    private static Fault cancel() {
        return fault("cancel ignores the scope", () -> new SoundRuntime() {
                    @Override
                    public void cancel(Scope scope, String id) {
                        super.cancel(owners.getOrDefault(id, scope), id);
                    }
                })
                .caughtBy("SCOPE-104", "came to: cancelled");
    }

    private static Fault answer() {
        return fault("answer ignores the scope", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
                        return super.answer(owners.getOrDefault(id, scope), id, questionId, answer);
                    }
                })
                .caughtBy("SCOPE-105", "approve came to: completed");
    }

    private static Fault events() {
        return fault("events after a cursor ignore the scope", () -> new SoundRuntime() {
                    @Override
                    public List<Activity> events(Scope scope, String id, @Nullable String cursor) {
                        return super.events(cursor == null ? scope : owners.getOrDefault(id, scope), id, cursor);
                    }
                })
                .caughtBy("SCOPE-106", "the stranger's events");
    }

    private static Fault requestIds() {
        return fault("one table of request ids, which ignores scope and body", () -> new SoundRuntime() {
                    private final Map<String, TurnEnd> results = new ConcurrentHashMap<>();

                    @Override
                    public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                        return requestId == null
                                ? super.send(scope, id, prompt, null)
                                : results.computeIfAbsent(requestId, unused -> super.send(scope, id, prompt, null));
                    }
                })
                .from("BodySense")
                .caughtBy("SCOPE-107", "completed with \"re: prompt-001\"")
                .caughtBy("DUR-104", "called 2 times");
    }
}
