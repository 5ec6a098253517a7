package dev.turnproof.server.internal.turn;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.Runs;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.error.EngineException;
import java.util.Optional;

/** Prompts from protocols that have no call to create a session, and none to queue a prompt. */
public final class Submissions {

    private static final int NAME_CHARACTERS = 60;

    private Submissions() {}

    /**
     * Creates the session on first use, and queues the prompt behind a turn that runs. Behind one that waits for an
     * answer it might stay for ever, so that refuses it with {@code session_busy}.
     */
    public static RunRef submit(ScopedEngine engine, String sessionId, String prompt, String requestId) {
        var send = new Send(addressable(sessionId), prompt, requestId);
        try {
            return sendOrQueue(engine.runs(), send);
        } catch (EngineException e) {
            if (e.code() != EngineException.Code.SESSION_NOT_FOUND) {
                throw e;
            }
        }
        try {
            engine.sessions().create(NewSession.named(nameFor(prompt)).withId(sessionId));
        } catch (AlreadyExistsException e) {
            // A simultaneous first prompt made it.
        }
        return sendOrQueue(engine.runs(), send);
    }

    /** Browsers and proxies resolve these two as steps in the path, percent-encoded or not. */
    public static String addressable(String sessionId) {
        if (sessionId.equals(".") || sessionId.equals("..")) {
            throw new RejectedException("a session id in a URL cannot be \".\" or \"..\"");
        }
        return sessionId;
    }

    /** The newest event of a run, unless it has none yet. */
    public static Optional<Payload> latest(Runs runs, RunRef run) {
        long lastSeq = runs.events(run, 0, 1).lastSeq();
        return runs.events(run, Math.max(0, lastSeq - 1), 1).events().stream()
                .findFirst()
                .map(RunEvent::payload);
    }

    private static RunRef sendOrQueue(Runs runs, Send send) {
        try {
            return runs.send(send);
        } catch (EngineException e) {
            String active = e.runId();
            if (e.code() != EngineException.Code.SESSION_BUSY
                    || active == null
                    || latest(runs, new RunRef(send.sessionId(), active)).orElse(null)
                            instanceof Payload.RunInterrupted) {
                throw e;
            }
            return runs.enqueue(send);
        }
    }

    private static String nameFor(String prompt) {
        return prompt.strip()
                .codePoints()
                .limit(NAME_CHARACTERS)
                .map(c -> Character.isISOControl(c) ? ' ' : c)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
