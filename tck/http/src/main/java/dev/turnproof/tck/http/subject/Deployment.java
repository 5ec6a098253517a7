package dev.turnproof.tck.http.subject;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a server under test is, and how the kit starts it. Immutable.
 *
 * <pre>{@code Deployment.at("http://127.0.0.1:{port}/agent").launchedBy("npm start").withTokens(acme, globex)}</pre>
 */
public final class Deployment {
    static final String PORT = "{port}";

    /** Starts a server in this JVM, on the kit's storage and model. */
    @FunctionalInterface
    public interface Starter {
        RunningServer start(RuntimeSetup setup) throws Exception;
    }

    // Set only on a copy that nobody else has seen yet.
    private String url = "";
    private @Nullable String command;
    private @Nullable Starter starter;
    private List<String> tokens = List.of();
    private @Nullable InetSocketAddress modelAddress;
    private boolean hasTestTools;
    private Duration patience = Settings.DEFAULT.timeout().multipliedBy(2);

    private Deployment() {}

    /** @param url may hold {@code {port}} if the server is {@linkplain #launchedBy launched} */
    public static Deployment at(String url) {
        return new Deployment().with(copy -> copy.url = url);
    }

    /** A server in this JVM, which the kit can restart but not kill. */
    public static Deployment startedBy(Starter starter) {
        return new Deployment().with(copy -> copy.starter = starter);
    }

    /** The kit runs this shell command to start the server, and stops, kills and restarts it. */
    public Deployment launchedBy(String command) {
        return with(copy -> copy.command = command);
    }

    /** Bearer tokens: one to be let in, or two of different scopes to have isolation checked. */
    public Deployment withTokens(String... tokens) {
        if (tokens.length > 2 || (tokens.length == 2 && tokens[0].equals(tokens[1]))) {
            throw new IllegalArgumentException("give one token, or two different ones");
        }
        return with(copy -> copy.tokens = List.of(tokens));
    }

    /** Where the kit serves its model. The default is 127.0.0.1:8081, or a free port for a server that the kit starts. */
    public Deployment withModelAddress(InetSocketAddress address) {
        return with(copy -> copy.modelAddress = address);
    }

    /** The server has the kit's tools, and the scripted model may ask for them. */
    public Deployment withTestTools() {
        return with(copy -> copy.hasTestTools = true);
    }

    /** How long the server may take to come up, and to answer its first prompts. The default is 30 s. */
    public Deployment withPatience(Duration patience) {
        return with(copy -> copy.patience = patience);
    }

    private Deployment with(Consumer<Deployment> change) {
        var copy = new Deployment();
        copy.url = url;
        copy.command = command;
        copy.starter = starter;
        copy.tokens = tokens;
        copy.modelAddress = modelAddress;
        copy.hasTestTools = hasTestTools;
        copy.patience = patience;
        change.accept(copy);
        return copy;
    }

    String url() {
        return url;
    }

    Optional<String> command() {
        return Optional.ofNullable(command);
    }

    Optional<Starter> starter() {
        return Optional.ofNullable(starter);
    }

    List<String> tokens() {
        return tokens;
    }

    InetSocketAddress modelAddress() {
        return modelAddress != null
                ? modelAddress
                : new InetSocketAddress(InetAddress.getLoopbackAddress(), canRestart() ? 0 : 8081);
    }

    boolean hasTestTools() {
        return hasTestTools;
    }

    Duration patience() {
        return patience;
    }

    boolean canRestart() {
        return command != null || starter != null;
    }

    Claims claims() {
        Claims claims = Claims.of(Capability.CONCURRENT);
        if (command != null) {
            return claims.with(Capability.DURABLE, Capability.KILLABLE);
        }
        return starter != null ? claims.with(Capability.DURABLE) : claims;
    }
}
