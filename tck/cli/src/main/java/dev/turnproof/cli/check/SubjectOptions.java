package dev.turnproof.cli.check;

import dev.turnproof.cli.store.EngineOnFiles;
import dev.turnproof.cli.store.Stores;
import dev.turnproof.tck.http.WireContract;
import dev.turnproof.tck.http.subject.ReferenceServer;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.pipe.CommandFixture;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what to check. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SubjectOptions {
    @Option(
            names = "--store",
            order = 1,
            paramLabel = "URL",
            description = "A shipped store: file:DIR, memory: or jdbc:...")
    private @Nullable String store;

    @Option(
            names = "--fixture",
            order = 2,
            paramLabel = "CLASS",
            description = "A Java fixture or contract test class.")
    private @Nullable String fixture;

    @Option(
            names = "--classpath",
            order = 3,
            paramLabel = "PATH",
            description = "Where the fixture and its libraries are, as for java -cp.")
    private @Nullable String classPath;

    @Option(
            names = "--command",
            order = 4,
            paramLabel = "CMD",
            description = "A shell command that speaks the pipe protocol.")
    private @Nullable String command;

    @Mixin
    private ServerOptions server;

    List<Part> parts(Settings settings) {
        if (chosen().size() > 1) {
            throw new CannotRunException(
                    "A check has one subject, so give only one of " + String.join(" and ", chosen().keySet()) + ".");
        }
        if (classPath != null && fixture == null) {
            throw new CannotRunException("--classpath is for --fixture, which is missing.");
        }
        if (server.subjects().isEmpty() && !server.arguments().isEmpty()) {
            throw new CannotRunException(
                    server.arguments().get(0) + " is for --url, --ag-ui or --a2a, and none is given.");
        }
        chosen().forEach((option, value) -> {
            if (value.isBlank()) {
                throw new CannotRunException(option + " is empty.");
            }
        });
        if (settings.backend().isPresent() && (chosen().isEmpty() || (store != null && !Stores.hasBackend(store)))) {
            throw new CannotRunException(
                    "--stop-backend is for a subject with a database server behind it, and this one has none.");
        }
        if (store != null) {
            return List.of(Contracts.of(Stores.fixture(store)));
        }
        if (fixture != null) {
            return List.of(Contracts.of(FixtureLoader.load(fixture, Objects.requireNonNullElse(classPath, "."))));
        }
        if (command != null) {
            return List.of(Contracts.of(new CommandFixture(command, settings.timeout())));
        }
        if (!server.subjects().isEmpty()) {
            return List.of(Contracts.of(server.fixture(settings)));
        }
        return List.of(Contracts.of(new EngineOnFiles()), Part.of(new ReferenceServer(), WireContract.class));
    }

    /** The options that each name a subject, as far as they were given. */
    private Map<String, String> chosen() {
        var chosen = new LinkedHashMap<String, String>();
        chosen.put("--store", store);
        chosen.put("--fixture", fixture);
        chosen.put("--command", command);
        chosen.putAll(server.subjects());
        chosen.values().removeIf(Objects::isNull);
        return chosen;
    }

    String name() {
        return chosen().values().stream().findFirst().orElse("the file store under the reference engine");
    }

    /** The arguments that choose this subject again. */
    List<String> arguments() {
        var arguments = new ArrayList<String>();
        chosen().forEach((option, value) -> arguments.addAll(List.of(option, value)));
        if (classPath != null) {
            arguments.addAll(List.of("--classpath", classPath));
        }
        arguments.addAll(server.arguments());
        return arguments;
    }
}
