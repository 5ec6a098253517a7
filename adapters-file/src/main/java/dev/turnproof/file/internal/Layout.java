package dev.turnproof.file.internal;

import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Scope;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The paths of a store. Ids are hashed, so no id can leave the root or meet a file system's rules for names. */
public record Layout(Path root) {
    public static final String SESSION_SUFFIX = ".session";
    public static final String ARTIFACT_SUFFIX = ".artifact";

    private static final int NAME_BYTES = 20;

    public Path format() {
        return root.resolve("turnproof.format");
    }

    public Path lock() {
        return root.resolve("turnproof.lock");
    }

    public Path spare() {
        return root.resolve("turnproof.spare");
    }

    public Path staging() {
        return root.resolve("staging");
    }

    public List<Path> topDirectories() {
        return List.of(staging(), root.resolve("sessions"), root.resolve("events"), root.resolve("artifacts"));
    }

    public Path sessions(Scope scope) {
        return root.resolve("sessions").resolve(name(scope.id()));
    }

    public Path events(Scope scope, String sessionId) {
        return root.resolve("events").resolve(name(scope, sessionId));
    }

    public Path artifacts(Scope scope, String sessionId) {
        return root.resolve("artifacts").resolve(name(scope, sessionId));
    }

    public static Path session(Path sessions, String sessionId) {
        return sessions.resolve(name(Ids.require("session id", sessionId)) + SESSION_SUFFIX);
    }

    public static Path catalog(Path sessions) {
        return sessions.resolve("catalog");
    }

    /** The highest revision that a deleted session of the scope had. */
    public static Path revisionFloor(Path sessions) {
        return sessions.resolve("floor");
    }

    public static Path run(Path events, String runId) {
        return events.resolve(name(Ids.require("run id", runId)) + ".run");
    }

    public static Path artifact(Path artifacts, String artifactId) {
        return artifacts.resolve(name(Ids.require("artifact id", artifactId)) + ARTIFACT_SUFFIX);
    }

    public static Path artifactCount(Path artifacts) {
        return artifacts.resolve("count");
    }

    /** No id holds a control character, so a pair cannot be read in two ways. */
    private static String name(Scope scope, String sessionId) {
        return name(scope.id() + '\0' + Ids.require("session id", sessionId));
    }

    private static String name(String id) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(id.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(hash, 0, NAME_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }
}
