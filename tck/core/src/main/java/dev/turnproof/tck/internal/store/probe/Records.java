package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.call.StoreCall;
import java.util.List;
import java.util.stream.Stream;

/** A session, a log and an artifact under one session id, as far as the store has those ports. */
public record Records(StoreProbe probe, String sessionId, String runId, String artifactId) {
    public Records(StoreProbe probe, String sessionId) {
        this(probe, sessionId, probe.id("r"), probe.id("a"));
    }

    /** Under an ordinary id. */
    public static Records in(StoreProbe probe) {
        return new Records(probe, probe.id("s"));
    }

    List<StoreCall> writes(SessionChange... changes) {
        Samples samples = probe.samples();
        return offered(
                new SessionCall.Create(SessionChange.apply(samples.session(sessionId), changes)),
                new EventCall.Append(sessionId, runId, samples.batch(1, 2, false)),
                new ArtifactCall.Put(sessionId, samples.artifact(artifactId)));
    }

    List<StoreCall> reads() {
        return offered(
                new SessionCall.Read(sessionId),
                new SessionCall.Read(sessionId, true),
                new EventCall.Read(sessionId, runId),
                new EventCall.Read(sessionId, runId, 1, 1),
                new ArtifactCall.Read(sessionId, artifactId),
                new ArtifactCall.Listing(sessionId));
    }

    public Records write(SessionChange... changes) {
        playAll(writes(changes));
        return this;
    }

    /** Updates the session and closes the log. */
    public Records change() {
        long lastSeq = probe.held().logs(probe.scope(), sessionId).log(runId).lastSeq();
        playAll(offered(
                new SessionCall.Update(probe.samples().session(sessionId), revision()),
                new EventCall.Append(sessionId, runId, probe.samples().batch(lastSeq + 1, 1, true))));
        return this;
    }

    /** Adds to the session through the fast path. */
    public Records append() {
        playAll(offered(new SessionCall.Append(probe.samples().session(sessionId), revision())));
        return this;
    }

    public Records check() {
        reads().forEach(probe::play);
        return this;
    }

    public Records remove() {
        playAll(removals());
        return this;
    }

    public Records remove(Port port) {
        playAll(removals().stream().filter(removal -> removal.port() == port).toList());
        return this;
    }

    private List<StoreCall> removals() {
        return offered(
                new SessionCall.Delete(sessionId, revision()),
                new EventCall.Purge(sessionId),
                new ArtifactCall.Purge(sessionId));
    }

    /** A whole life of the records, for {@link #play}. */
    public List<StoreCall> everyKindOfWrite() {
        Samples samples = probe.samples();
        return Stream.of(
                        writes(),
                        offered(
                                new SessionCall.Update(samples.session(sessionId), 0),
                                new SessionCall.Append(samples.session(sessionId), 0),
                                new EventCall.Append(sessionId, runId, samples.batch(3, 1, true))),
                        removals())
                .flatMap(List::stream)
                .toList();
    }

    /** Sends the write, at the current revision if it needs one. */
    public void play(StoreCall write) {
        probe.play(write instanceof SessionCall.Conditional conditional ? conditional.expecting(revision()) : write);
    }

    private long revision() {
        return probe.held().session(probe.scope(), sessionId).revision();
    }

    private void playAll(List<StoreCall> writes) {
        writes.forEach(write -> probe.unlessDeclined(() -> probe.play(write)));
    }

    private List<StoreCall> offered(StoreCall... calls) {
        return Stream.of(calls).filter(call -> probe.has(call.port())).toList();
    }

    /** Makes a write of each kind that must be refused. The records must exist, and the log be open. */
    public Records provokeRefusals() {
        Samples samples = probe.samples();
        writes().forEach(probe::play);
        offered(
                        new SessionCall.Update(samples.session(sessionId), revision() + 1),
                        new SessionCall.Append(samples.session(sessionId), revision() + 1),
                        new EventCall.Append(sessionId, runId, samples.batch(9, 1, true)),
                        new SessionCall.Delete(sessionId, revision() + 1))
                .forEach(probe::play);
        return this;
    }
}
