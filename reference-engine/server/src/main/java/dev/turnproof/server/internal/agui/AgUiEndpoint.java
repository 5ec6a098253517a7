package dev.turnproof.server.internal.agui;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.Runs;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.server.internal.http.Body;
import dev.turnproof.server.internal.http.EventStream;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.http.ProblemCode;
import dev.turnproof.server.internal.turn.Answers;
import dev.turnproof.server.internal.turn.Submissions;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.eclipse.jetty.http.HttpStatus;

/** Turns a {@code RunAgentInput} into a prompt, an answer or a cancel, and streams the run that follows. */
public final class AgUiEndpoint {

    public static final String PATH = "/ag-ui";

    /** A client sends its whole thread each time, at four or more values a message. */
    private static final int MOST_VALUES = 200_000;

    private final Executor background;

    /** @param background where a run is cancelled once its client has left */
    public AgUiEndpoint(Executor background) {
        this.background = background;
    }

    public void run(Exchange exchange, ScopedEngine engine) {
        RunInput input = Body.read(exchange, MOST_VALUES, RunInput::fromJson);
        var framing = new AgUiFraming(input, Optional.empty());
        try {
            command(engine, input)
                    .ifPresentOrElse(
                            run -> stream(exchange, engine.runs(), run, input),
                            () -> send(exchange, framing.opening() + framing.cancelled()));
        } catch (JsonException e) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "the last message is not valid: " + e.getMessage());
        } catch (RuntimeException e) {
            Problem refusal = Problem.of(e);
            if (refusal.status() >= HttpStatus.INTERNAL_SERVER_ERROR_500) {
                throw e;
            }
            send(exchange, framing.opening() + framing.error(refusal));
        }
    }

    /** The protocol has no call to cancel: a client stops a run by dropping the connection. */
    private void stream(Exchange exchange, Runs runs, RunRef run, RunInput input) {
        Runnable cancel = () -> background.execute(() -> runs.cancel(run, "client_disconnected"));
        EventStream.open(exchange, runs, run, 0, new AgUiFraming(input, Optional.of(cancel)));
    }

    /** Returns the run to stream, or nothing if the input only abandoned an interrupt. */
    private static Optional<RunRef> command(ScopedEngine engine, RunInput input) {
        if (input.resume().isEmpty()) {
            String prompt = input.prompt()
                    .orElseThrow(() -> new RejectedException(
                            "the last message must be the user's, unless resume answers an interrupt"));
            return Optional.of(submit(engine, input, prompt));
        }
        if (input.resume().size() > 1) {
            throw new RejectedException("a thread has one open interrupt at a time, so resume takes one entry");
        }
        RunInput.Resume resume = input.resume().get(0);
        InterruptId interrupt = InterruptId.parse(resume.interruptId());
        var parked = new RunRef(input.threadId(), interrupt.runId());
        if (resume.cancelled()) {
            return abandon(engine, input, parked);
        }
        // The protocol wants a resume to be safe to repeat, under whatever run id.
        var reply = new Reply(
                parked, interrupt.interactionId(), Answers.read(resume.payload()), "resume " + parked.runId());
        return Optional.of(engine.runs().answer(reply));
    }

    /** A new message may come with it. That is also how a client moves on after a resumed run has failed. */
    private static Optional<RunRef> abandon(ScopedEngine engine, RunInput input, RunRef parked) {
        String interrupted = engine.sessions().requireHead(input.threadId()).lastPrompt();
        Optional<String> prompt = input.prompt().filter(text -> !text.equals(interrupted));
        Payload state = Submissions.latest(engine.runs(), parked).orElse(null);
        if (state instanceof Payload.RunInterrupted) {
            state = engine.runs().cancel(parked).payload();
        }
        if (prompt.isEmpty() && !(state instanceof Payload.RunCancelled)) {
            throw new Problem(ProblemCode.NOT_WAITING, "that interrupt is no longer open");
        }
        return prompt.map(text -> submit(engine, input, text));
    }

    private static RunRef submit(ScopedEngine engine, RunInput input, String prompt) {
        try {
            return Submissions.submit(engine, input.threadId(), prompt, input.runId());
        } catch (EngineException e) {
            String active = e.runId();
            if (e.code() == EngineException.Code.SESSION_BUSY
                    && active != null
                    && Submissions.latest(engine.runs(), new RunRef(input.threadId(), active))
                                    .orElse(null)
                            instanceof Payload.RunInterrupted parked) {
                throw new Problem(
                        ProblemCode.SESSION_BUSY,
                        "the thread waits for a resume that answers or cancels the interrupt "
                                + new InterruptId(active, parked.interactionId()));
            }
            throw e;
        }
    }

    private static void send(Exchange exchange, String frames) {
        exchange.send(HttpStatus.OK_200, Exchange.EVENT_STREAM, frames.getBytes(StandardCharsets.UTF_8));
    }
}
