package dev.turnproof.file;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.file.internal.Layout;
import dev.turnproof.file.internal.disk.Counter;
import dev.turnproof.file.internal.disk.Directories;
import dev.turnproof.file.internal.disk.Frame;
import dev.turnproof.file.internal.disk.RecordLog;
import dev.turnproof.file.internal.disk.Staging;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** One directory for each session, and one file for each artifact. Its label is its place in order and its metadata. */
final class FileArtifacts implements ArtifactRepository {
    private static final int MOST_COUNTED_BY_LISTING = 64;

    private record Placed(long place, Artifact artifact) {}

    private final Root root;
    private final Scope scope;

    FileArtifacts(Root root, Scope scope) {
        this.root = root;
        this.scope = scope;
    }

    @Override
    public void put(String sessionId, Artifact artifact, byte[] content) {
        Limits.requireSize("artifact", content.length, Limits.ARTIFACT_BYTES);
        Path directory = root.layout().artifacts(scope, sessionId);
        Path file = Layout.artifact(directory, artifact.id());
        byte[] metadata = artifact.json().toBytes();
        root.run(directory, staging -> {
            if (Directories.holds(file)) {
                throw new AlreadyExistsException(artifact.id());
            }
            long place = nextPlace(directory, staging);
            var label = ByteBuffer.allocate(Long.BYTES + metadata.length);
            RecordLog.create(file, staging, label.putLong(place).put(metadata).array(), content);
        });
    }

    @Override
    public Optional<StoredArtifact> read(String sessionId, String artifactId) {
        Path directory = root.layout().artifacts(scope, sessionId);
        Path file = Layout.artifact(directory, artifactId);
        return root.call(directory, staging -> {
            try (RecordLog log = RecordLog.open(file)) {
                return log == null
                        ? Optional.empty()
                        : Optional.of(new StoredArtifact(metadataOf(log.last()), log.body(log.last())));
            }
        });
    }

    @Override
    public List<Artifact> list(String sessionId) {
        Path directory = root.layout().artifacts(scope, sessionId);
        var found = new ArrayList<Placed>();
        root.run(directory, staging -> {
            if (Directories.exists(directory)) {
                Directories.forEach(directory, Layout.ARTIFACT_SUFFIX, file -> {
                    try (RecordLog log = RecordLog.open(file)) {
                        if (log != null) {
                            found.add(new Placed(log.last().label().getLong(), metadataOf(log.last())));
                        }
                    }
                });
            }
        });
        return found.stream()
                .sorted(Comparator.comparingLong(Placed::place))
                .map(Placed::artifact)
                .toList();
    }

    @Override
    public void purge(String sessionId) {
        Path directory = root.layout().artifacts(scope, sessionId);
        root.run(directory, staging -> staging.discard(directory));
    }

    /** Artifacts go only all together, so a few are counted by listing them, which saves the counter's sync. */
    private static long nextPlace(Path directory, Staging staging) throws IOException {
        var count = new AtomicLong(Counter.read(Layout.artifactCount(directory)));
        if (count.get() == 0 && Directories.exists(directory)) {
            Directories.forEach(directory, Layout.ARTIFACT_SUFFIX, file -> count.incrementAndGet());
        }
        long place = count.get() + 1;
        if (place == 1) {
            Directories.create(directory);
        } else if (place > MOST_COUNTED_BY_LISTING) {
            Counter.write(Layout.artifactCount(directory), staging, place);
        }
        return place;
    }

    private static Artifact metadataOf(Frame frame) {
        ByteBuffer label = frame.label();
        label.position(label.position() + Long.BYTES);
        return Artifact.decode(StandardCharsets.UTF_8.decode(label).toString());
    }
}
