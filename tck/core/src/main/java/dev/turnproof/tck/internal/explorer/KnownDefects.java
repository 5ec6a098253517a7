package dev.turnproof.tck.internal.explorer;

import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What the rules before this one have found on the storage, so that the check can go on around it. */
final class KnownDefects implements Subject.Resource {
    private final List<Diagnosis> met = new CopyOnWriteArrayList<>();
    private final Map<Disruption.Kind, Evidence> hangs = new ConcurrentHashMap<>();
    private volatile @Nullable Diagnosis lingering;
    private volatile long shrinkingNanos;

    static KnownDefects of(Trial trial) {
        return trial.subject().shared(KnownDefects.class, KnownDefects.class, KnownDefects::new);
    }

    boolean isEmpty() {
        return met.isEmpty();
    }

    boolean has(Evidence evidence) {
        return evidence.diagnosis()
                .filter(found -> met.stream().anyMatch(found::isOneDefectWith))
                .isPresent();
    }

    void add(Evidence evidence) {
        evidence.diagnosis().ifPresent(met::add);
    }

    /** A defect that rule after rule has met, and that a case with this signature cannot have avoided. */
    Optional<Diagnosis> unavoidableIn(String surveyed) {
        return met.stream()
                .filter(known -> met.stream()
                                .filter(other -> other.signature().equals(known.signature()))
                                .count()
                        > 1)
                .filter(known -> Signature.liesIn(known.signature(), surveyed))
                .findFirst();
    }

    /** Each further hang would cost a whole timeout, so what led to one is not done again. */
    void addHang(Failure<?, ?> hang, Evidence evidence) {
        hang.plan().stream()
                .flatMap(move -> move.disruption().stream())
                .map(Disruption::kind)
                .filter(kind -> kind == Disruption.Kind.KILL || kind == Disruption.Kind.STOP_BACKEND)
                .forEach(kind -> hangs.putIfAbsent(kind, evidence));
    }

    Optional<Evidence> hangAfter(Disruption.Kind kind) {
        return Optional.ofNullable(hangs.get(kind));
    }

    /** The defect after which even calls that used to work have failed, such as a lock that was never let go. */
    Optional<Diagnosis> lingering() {
        return Optional.ofNullable(lingering);
    }

    void linger(Evidence evidence) {
        lingering = lingering().or(evidence::diagnosis).orElse(null);
    }

    Duration spentOnShrinking() {
        return Duration.ofNanos(shrinkingNanos);
    }

    synchronized void spend(long nanos) {
        shrinkingNanos = shrinkingNanos + nanos;
    }

    @Override
    public void close() {}
}
