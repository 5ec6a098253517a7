package dev.turnproof.selftest.wire;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.http.internal.proxy.Frame;
import dev.turnproof.tck.http.internal.proxy.Passage;
import dev.turnproof.tck.http.internal.proxy.ProxiedRequest;
import dev.turnproof.tck.http.internal.proxy.Proxy;
import dev.turnproof.tck.http.subject.ReferenceServer;
import dev.turnproof.tck.http.subject.RunningServer;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The reference server behind a layer that tampers with some requests and passes the rest on. */
final class Front extends ReferenceServer {

    /** What the layer does instead of passing a request on. */
    interface Tamper {
        void handle(Passage passage, Upstream server) throws IOException, InterruptedException;
    }

    /** The correct server, as the layer may ask it on behalf of a request. */
    record Upstream(URI uri, ProxiedRequest request) {
        String call(String method, String path) throws IOException, InterruptedException {
            var call = HttpRequest.newBuilder(URI.create(uri + path))
                    .header("Authorization", request.header("Authorization").orElseThrow())
                    .header("Accept", "application/json")
                    .method(method, HttpRequest.BodyPublishers.noBody());
            return Http.CLIENT
                    .send(call.build(), HttpResponse.BodyHandlers.ofString())
                    .body();
        }

        RunPage page(String eventsPath) throws IOException, InterruptedException {
            return RunPage.fromJson(JsonObject.parse(call("GET", eventsPath)));
        }
    }

    private final Predicate<ProxiedRequest> when;
    private final Tamper tamper;

    Front(Predicate<ProxiedRequest> when, Tamper tamper) {
        this.when = when;
        this.tamper = tamper;
    }

    static Front changingRequests(Consumer<ProxiedRequest> change) {
        return new Front(request -> true, (passage, server) -> {
            change.accept(passage.request());
            passage.relay();
        });
    }

    static Front changingPages(UnaryOperator<RunPage> change) {
        return new Front(
                ProxiedRequest::isPage,
                (passage, server) -> passage.relayText(text -> change.apply(RunPage.fromJson(JsonObject.parse(text)))
                        .toJson()
                        .toString()));
    }

    /** Replaces each event on a stream with any number of others. */
    static Front changingEvents(Function<RunEvent, List<RunEvent>> change) {
        return new Front(
                ProxiedRequest::isStream,
                (passage, server) -> passage.relayFrames(frame -> {
                    for (Frame sent : frame.isSignal()
                            ? List.of(frame)
                            : change.apply(frame.event()).stream()
                                    .map(Frame::of)
                                    .toList()) {
                        passage.write(sent);
                    }
                }));
    }

    static RunEvent changed(RunEvent event, long seq, Payload payload) {
        return new RunEvent(event.sessionId(), event.runId(), seq, event.time(), payload);
    }

    @Override
    public RunningServer start(RuntimeSetup setup) throws Exception {
        RunningServer server = super.start(setup);
        var proxy = new Proxy(Http.CLIENT, server.uri(), passage -> {
            if (when.test(passage.request())) {
                tamper.handle(passage, new Upstream(server.uri(), passage.request()));
            } else {
                passage.relay();
            }
        });
        return new RunningServer(proxy.uri(), () -> {
            try (proxy) {
                server.stop().close();
            }
        });
    }
}
