package dev.turnproof.cli.check;

import dev.turnproof.api.id.Scope;
import dev.turnproof.cli.serve.TokensFile;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.http.subject.A2aAgent;
import dev.turnproof.tck.http.subject.AgUiAgent;
import dev.turnproof.tck.http.subject.Deployment;
import dev.turnproof.tck.http.subject.RemoteServer;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Settings;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a server, and those that go with one. */
final class ServerOptions {

    @Option(names = "--ag-ui", order = 5, paramLabel = "URL", description = "An agent's AG-UI endpoint.")
    private @Nullable String agUi;

    @Option(names = "--a2a", order = 6, paramLabel = "URL", description = "An A2A agent, by where its card is found.")
    private @Nullable String a2a;

    @Option(
            names = "--url",
            order = 7,
            paramLabel = "URL",
            description = "A server of the reference engine's HTTP API.")
    private @Nullable String url;

    @Option(
            names = "--launch",
            order = 8,
            paramLabel = "CMD",
            description =
                    "A shell command that starts the server, so that the kit can restart and kill it. It gets PORT,"
                            + " TURNPROOF_STORAGE and the model's address. {port} in the URL stands for PORT.")
    private @Nullable String launch;

    @Option(
            names = "--tokens",
            order = 9,
            paramLabel = "FILE",
            description = "For a server: on each line a bearer token and its scope. Isolation needs two scopes.")
    private @Nullable Path tokensFile;

    @Option(
            names = "--model-address",
            order = 10,
            paramLabel = "[HOST:]PORT",
            description = "Where the kit serves the scripted model that the server calls. Default: 127.0.0.1:8081, or a"
                    + " free port with --launch.")
    private @Nullable String modelAddress;

    @Option(
            names = "--test-tools",
            order = 11,
            description =
                    "The server has the kit's tools, such as lookup and transfer, and the model may ask for them.")
    private boolean testTools;

    /** The options that each name a server, as far as they were given. */
    Map<String, String> subjects() {
        var subjects = new LinkedHashMap<String, String>();
        subjects.put("--ag-ui", agUi);
        subjects.put("--a2a", a2a);
        subjects.put("--url", url);
        subjects.values().removeIf(Objects::isNull);
        return subjects;
    }

    Fixture fixture(Settings settings) {
        Map.Entry<String, String> subject = subjects().entrySet().iterator().next();
        String address = subject.getValue().strip().replaceAll("(?i)\\{port}", "{port}");
        parse(
                address.replace("{port}", "1"),
                subject.getKey() + " must be like http://127.0.0.1:8080, with no login, query or fragment.");
        if (launch == null ? address.contains("{port}") : launch.isBlank()) {
            throw new CannotRunException(launch == null ? "{port} in the URL needs --launch." : "--launch is empty.");
        }
        Deployment server = Deployment.at(address)
                .withTokens(tokens())
                .withPatience(settings.timeout().multipliedBy(2));
        server = launch == null ? server : server.launchedBy(launch);
        server = modelAddress == null ? server : server.withModelAddress(modelAddress(modelAddress.strip()));
        server = testTools ? server.withTestTools() : server;
        if (url != null) {
            return new RemoteServer(server);
        }
        return agUi != null ? new AgUiAgent(server) : new A2aAgent(server);
    }

    /** One for each of the file's first two scopes. */
    private String[] tokens() {
        var tokenByScope = new LinkedHashMap<Scope, String>();
        if (tokensFile != null) {
            TokensFile.read(tokensFile).forEach((token, scope) -> tokenByScope.putIfAbsent(scope, token));
        }
        if (url != null && tokenByScope.size() < 2) {
            throw new CannotRunException(
                    tokensFile == null
                            ? "--url needs --tokens, a file with a token and its scope on each line."
                            : "The tokens file " + tokensFile + " needs tokens of two different scopes.");
        }
        return tokenByScope.values().stream().limit(2).toArray(String[]::new);
    }

    private static InetSocketAddress modelAddress(String given) {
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

    /** The arguments that were given, but for the server itself. None holds a token. */
    List<String> arguments() {
        var arguments = new ArrayList<String>();
        if (launch != null) {
            arguments.addAll(List.of("--launch", launch));
        }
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
