package dev.turnproof.cli.check;

import dev.turnproof.api.id.Scope;
import dev.turnproof.cli.serve.TokensFile;
import dev.turnproof.tck.http.subject.RemoteServer;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that go with {@code --url}. */
final class ServerOptions {

    private static final String DEFAULT_MODEL_ADDRESS = "127.0.0.1:8081";

    @Option(
            names = "--tokens",
            order = 6,
            paramLabel = "FILE",
            description = "With --url: on each line a token and its scope, for two scopes or more.")
    private @Nullable Path tokensFile;

    @Option(
            names = "--model-address",
            order = 7,
            paramLabel = "[HOST:]PORT",
            description = "With --url: where the kit serves the scripted model that the server calls. Default: "
                    + DEFAULT_MODEL_ADDRESS + ".")
    private @Nullable String modelAddress;

    @Option(
            names = "--test-tools",
            order = 8,
            description = "With --url: the server has the kit's tools lookup and transfer.")
    private boolean testTools;

    RemoteServer fixture(String url) {
        URI server = parse(url.strip(), "--url must be like http://127.0.0.1:8080, with no login, query or fragment.");
        if (tokensFile == null) {
            throw new CannotRunException("--url needs --tokens, a file with a token and its scope on each line.");
        }
        var tokenByScope = new LinkedHashMap<Scope, String>();
        TokensFile.read(tokensFile).forEach((token, scope) -> tokenByScope.putIfAbsent(scope, token));
        List<String> tokens = List.copyOf(tokenByScope.values());
        if (tokens.size() < 2) {
            throw new CannotRunException("The tokens file " + tokensFile + " needs tokens of two different scopes.");
        }
        return new RemoteServer(server, tokens.get(0), tokens.get(1), modelAddress(), testTools);
    }

    private InetSocketAddress modelAddress() {
        String given =
                Objects.requireNonNullElse(modelAddress, DEFAULT_MODEL_ADDRESS).strip();
        String advice = "--model-address must be a port, or this machine's address and a port.";
        URI address = parse(
                given.contains("://") ? given : "http://" + (given.contains(":") ? "" : "127.0.0.1:") + given, advice);
        if (address.getPort() < 1) {
            throw new CannotRunException(advice);
        }
        return new InetSocketAddress(address.getHost(), address.getPort());
    }

    private static URI parse(String url, String advice) {
        try {
            var uri = new URI(url);
            boolean plain = uri.getUserInfo() == null && uri.getQuery() == null && uri.getFragment() == null;
            if (plain && url.matches("(?i)https?://.*") && uri.getHost() != null && uri.getPort() <= 0xFFFF) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // The advice says more than the parser's message.
        }
        throw new CannotRunException(advice);
    }

    /** The arguments that were given. None holds a token. */
    List<String> arguments() {
        var arguments = new ArrayList<String>();
        if (tokensFile != null) {
            arguments.addAll(List.of("--tokens", tokensFile.toString()));
        }
        if (modelAddress != null) {
            arguments.addAll(List.of("--model-address", modelAddress));
        }
        if (testTools) {
            arguments.add("--test-tools");
        }
        return arguments;
    }
}
