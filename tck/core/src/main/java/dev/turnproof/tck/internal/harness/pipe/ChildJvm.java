package dev.turnproof.tck.internal.harness.pipe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Starts JVMs that open a Java fixture and speak the pipe protocol for it. */
public final class ChildJvm {
    private final List<String> arguments;

    /** @param scratch a directory for the children's arguments and temporary files, which a kill leaves behind */
    public ChildJvm(Fixture fixture, View<?> view, Path scratch) {
        // In a file, because a class path can be longer than a command line may be.
        Path classPathFile = scratch.resolve("arguments");
        String classPath = String.join(File.pathSeparator, classPath(fixture.getClass()));
        try {
            Files.writeString(
                    classPathFile,
                    "-cp \"" + classPath.replace("\\", "\\\\").replace("\"", "\\\"") + "\"",
                    Charset.forName(System.getProperty("native.encoding")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        arguments = List.of(
                "-XX:TieredStopAtLevel=1",
                // Most children are killed within a second, before much compiling pays off.
                "-XX:CompileThresholdScaling=4",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "-Djava.io.tmpdir=" + scratch,
                // A zone that the parent is unlikely to be in shows times that are stored without one.
                "-Duser.timezone=Pacific/Marquesas",
                "@" + classPathFile,
                PipeServer.class.getName(),
                fixture.getClass().getName(),
                view.getClass().getName());
    }

    private static Set<String> classPath(Class<?> fixture) {
        var entries = new LinkedHashSet<String>();
        for (ClassLoader loader = fixture.getClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader urls) {
                for (URL url : urls.getURLs()) {
                    if (url.getProtocol().equals("file")) {
                        entries.add(Path.of(URI.create(url.toString())).toString());
                    }
                }
            }
        }
        // Last, because the fixture's own libraries go before those in the command line's jar.
        entries.add(System.getProperty("java.class.path"));
        entries.add(System.getProperty("jdk.module.path", ""));
        entries.remove("");
        return entries;
    }

    public Pipe start(Storage storage, Duration patience) {
        var child = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // The launcher's archive of classes, which a JVM ignores if its class path differs.
        Optional.ofNullable(System.getProperty("turnproof.archive"))
                .ifPresent(archive -> child.command().add("-XX:SharedArchiveFile=" + archive));
        child.command().addAll(arguments);
        child.environment()
                .put(ProcessTree.STORAGE_VARIABLE, storage.directory().toString());
        JsonObject properties = JsonObject.EMPTY;
        for (var property : storage.properties().entrySet()) {
            properties = properties.with(property.getKey(), property.getValue());
        }
        return Pipe.start(child, JsonObject.EMPTY.with("properties", properties), patience);
    }
}
