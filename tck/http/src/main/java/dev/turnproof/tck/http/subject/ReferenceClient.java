package dev.turnproof.tck.http.subject;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.client.EngineClient;
import dev.turnproof.client.RemoteRuns;
import dev.turnproof.tck.http.internal.Http;
import java.util.function.Consumer;

/** The Java client. */
final class ReferenceClient implements WireClient {

    @Override
    public RunRef send(Server server, String sessionId, String prompt) {
        return runs(server).send(sessionId, prompt);
    }

    @Override
    public void follow(Server server, RunRef run, Consumer<RunEvent> applied) {
        runs(server).follow(run, (event, view) -> applied.accept(event));
    }

    private static RemoteRuns runs(Server server) {
        return EngineClient.builder(server.uri(), server::token)
                .httpClient(Http.CLIENT)
                .idleTimeout(server.silence())
                .build()
                .runs();
    }
}
