package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.tck.runtime.ToolRunner;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;

/** The tools of a {@link ScriptEndpoint}, for a runtime in another process. */
public final class RemoteTools implements ToolRunner {
    private final HttpClient client;
    private final URI endpoint;

    public RemoteTools(HttpClient client, URI endpoint) {
        this.client = client;
        this.endpoint = endpoint;
    }

    @Override
    public String run(String tool, String arguments, Cancellation cancellation) {
        var response = client.sendAsync(
                HttpRequest.newBuilder(URI.create(endpoint + "/tools/" + tool))
                        .version(HttpClient.Version.HTTP_1_1)
                        .POST(HttpRequest.BodyPublishers.ofString(arguments))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        try (var unused = cancellation.onCancel(() -> response.cancel(true))) {
            JsonObject outcome = JsonObject.parse(response.get().body());
            if (outcome.has("error")) {
                throw new IllegalStateException(outcome.string("error"));
            }
            return outcome.string("result");
        } catch (ExecutionException e) {
            cancellation.throwIfCancelled();
            throw new IllegalStateException("the test tools cannot be reached: " + e.getCause(), e);
        } catch (InterruptedException e) {
            response.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }
}
