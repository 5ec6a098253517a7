package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.error.StorageException;
import java.lang.reflect.Method;
import java.util.Optional;

/** Stores that only a failure of their backend shows up. */
final class OutageFaults {
    private OutageFaults() {}

    static void addTo(Faults faults) {
        faults.add("the backend keeps nothing")
                .caughtMatching("DUR-50", "(?s)the backend is killed.*-> nothing expected:")
                .in(() -> new SoundStore() {
                    @Override
                    void backendDied() {
                        tables.sessions().keys().forEach(tables.sessions()::remove);
                    }
                });
        faults.add("a failed write is acknowledged")
                .from("MervinPraison/PraisonAI#3597")
                .caughtMatching("DUR-50", "(?s)the backend is killed.*append 1 .*-> done.*-> no events")
                .in(() -> new SoundStore() {
                    @Override
                    Object call(SoundPort<?> port, Method method, Object[] arguments)
                            throws ReflectiveOperationException {
                        boolean swallowed = fixture.backendIsDown
                                && port instanceof SoundEvents
                                && method.getName().equals("append");
                        return swallowed ? null : super.call(port, method, arguments);
                    }
                });
        faults.add("a failed read is taken for no session")
                .caughtMatching("DUR-50", "(?s)the backend is killed\\).*-> nothing expected:")
                .in(() -> new SoundStore() {
                    @Override
                    Object call(SoundPort<?> port, Method method, Object[] arguments)
                            throws ReflectiveOperationException {
                        boolean swallowed = fixture.backendIsDown
                                && port instanceof SoundSessions
                                && method.getName().equals("read");
                        return swallowed ? Optional.empty() : super.call(port, method, arguments);
                    }
                });
        faults.add("a connection that broke is never renewed")
                .caughtBy("DUR-50", "the connection is closed")
                .hanging()
                .in(() -> new SoundStore() {
                    private boolean broken;

                    @Override
                    void requireBackend() {
                        broken |= fixture.backendIsDown;
                        if (broken) {
                            throw new StorageException("the connection is closed");
                        }
                    }
                });
        faults.add("an artifact's row is committed before its content")
                .caughtBy("DUR-51", "with 0 bytes")
                .in(() -> new SoundArtifacts() {
                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        super.save(id, artifact, new byte[0]);
                        interlude();
                        super.save(id, artifact, content);
                    }
                });
    }
}
