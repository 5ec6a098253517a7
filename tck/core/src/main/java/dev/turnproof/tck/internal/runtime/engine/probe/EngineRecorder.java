package dev.turnproof.tck.internal.runtime.engine.probe;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Lease;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Failure;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Artifacts;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.Runs;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.Sessions;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.Turns;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.stage.Script;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each call to an engine a step of the rule's history, and notes the sessions and results that come back. */
final class EngineRecorder {
    private static final Pattern UUID_TAIL =
            Pattern.compile("(?<=[0-9a-f]{4})[0-9a-f]{4}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    record Made(Scope scope, String sessionId) {}

    private final Trial trial;
    private final Script script;
    private final Set<Made> sessions = new CopyOnWriteArraySet<>();
    private final List<TurnResult> results = new CopyOnWriteArrayList<>();

    EngineRecorder(Trial trial, Script script) {
        this.trial = trial;
        this.script = script;
    }

    List<Made> sessions() {
        return List.copyOf(sessions);
    }

    List<TurnResult> results() {
        return List.copyOf(results);
    }

    ScopedEngine around(Engine engine, Scope scope, String actor) {
        ScopedEngine scoped = engine.scope(scope);
        return ScopedEngine.of(
                around(Sessions.class, scoped.sessions(), scope, actor),
                around(Turns.class, scoped.turns(), scope, actor),
                around(Runs.class, scoped.runs(), scope, actor),
                around(Artifacts.class, scoped.artifacts(), scope, actor));
    }

    private <S> S around(Class<S> type, S service, Scope scope, String actor) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            String call = method.getName()
                    + Stream.ofNullable(arguments)
                            .flatMap(Arrays::stream)
                            .map(EngineRecorder::describe)
                            .filter(text -> !text.isEmpty())
                            .map(text -> " " + text)
                            .collect(Collectors.joining());
            return trial.watch(() -> call, () -> {
                try {
                    Object result = method.invoke(service, arguments);
                    note(scope, result instanceof Optional<?> optional ? optional.orElse(null) : result);
                    script.step(actor, call, describe(result));
                    return result;
                } catch (InvocationTargetException e) {
                    script.step(actor, call, EngineRefusal.codeOf(e.getTargetException()));
                    throw new EngineRefusal(call, e.getTargetException());
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            });
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private void note(Scope scope, @Nullable Object result) {
        if (result instanceof Conversation session) {
            sessions.add(new Made(scope, session.id()));
        } else if (result instanceof TurnResult turn) {
            results.add(turn);
        }
    }

    /** Short enough for one column. An id keeps its first four digits. */
    private static String describe(@Nullable Object value) {
        if (value instanceof String text) {
            return Show.text(UUID_TAIL.matcher(text).replaceAll(""));
        } else if (value instanceof Optional<?> optional) {
            return optional.map(EngineRecorder::describe).orElse("nothing");
        } else if (value instanceof Send send) {
            return describe(send.sessionId()) + " " + describe(send.prompt());
        } else if (value instanceof RunRef run) {
            return "run " + describe(run.runId());
        } else if (value instanceof Conversation session) {
            return describe(session.id()) + " with "
                    + Show.count(session.turns().size(), "turn");
        } else if (value instanceof TurnResult result) {
            Failure failure = result.failure();
            return result.outcome() + (failure == null ? "" : " (" + failure.code() + ")");
        } else if (value instanceof RunPage page) {
            return Show.count(page.events().size(), "event");
        } else if (value instanceof RunEvent event) {
            return event.type();
        } else if (value instanceof Lease lease) {
            return "token " + lease.token();
        } else if (value instanceof List<?> list) {
            return Show.count(list.size(), "item");
        }
        return value instanceof Boolean || value instanceof Number ? value.toString() : "";
    }
}
