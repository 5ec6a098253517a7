package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.runtime.conversation.Breach;
import dev.turnproof.tck.internal.runtime.conversation.Circumstance;
import dev.turnproof.tck.internal.runtime.conversation.ConversationLog;
import dev.turnproof.tck.rule.Level;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/**
 * What earlier rules have found in a runtime. Generated conversations meet those defects again and again, and to shrink
 * each case, or to wait out each hang, would take minutes and teach nothing.
 */
public final class KnownFindings implements Subject.Resource {
    /** @param showsAs whether it may be the cause of a breach that came under its circumstances */
    private record Finding(
            Diagnosis diagnosis, Set<Circumstance> circumstances, Level level, Predicate<Breach> showsAs) {
        /** A warning must not stand in for what fails the gate. */
        boolean weighsAsMuchAs(Trial trial) {
            return level == Level.MUST || trial.rule().level() != Level.MUST;
        }

        boolean accountsFor(Breach breach) {
            return breach.circumstances().containsAll(circumstances) && showsAs.test(breach);
        }
    }

    private final List<Finding> findings = new CopyOnWriteArrayList<>();
    private final List<Finding> hangs = new CopyOnWriteArrayList<>();
    private volatile ConversationLog underWay = new ConversationLog();

    public static KnownFindings of(Trial trial) {
        return trial.subject().shared(KnownFindings.class, KnownFindings.class, KnownFindings::new);
    }

    /**
     * For a case that a rule has spelled out, and that has few circumstances which it does not need. With a narrow one it
     * accounts for all that is wrong with the same evidence, and otherwise only for what is wrong in the same way.
     */
    public void add(Trial trial, Breach breach) {
        Diagnosis diagnosis = diagnosisOf(trial, breach);
        boolean isNarrow = breach.circumstances().stream().anyMatch(Circumstance::isNarrow);
        if (findings.stream().noneMatch(known -> known.weighsAsMuchAs(trial) && isLike(known.diagnosis(), diagnosis))) {
            findings.add(new Finding(
                    diagnosis,
                    breach.circumstances(),
                    trial.rule().level(),
                    other -> other.area().equals(breach.area())
                            && (isNarrow || isLike(diagnosis, diagnosisOf(trial, other)))));
        }
    }

    /** For a command that had to be refused, which accounts for whatever follows one. */
    public void addAccepted(Trial trial, Circumstance command, Diagnosis diagnosis) {
        findings.add(new Finding(diagnosis, Set.of(command), trial.rule().level(), any -> true));
    }

    private static Diagnosis diagnosisOf(Trial trial, Breach breach) {
        return breach.diagnosed(trial.rule().family()).diagnosis().orElseThrow();
    }

    private static boolean isLike(Diagnosis known, Diagnosis met) {
        return known.summary().equals(met.summary()) && Signature.explains(known.signature(), met.signature());
    }

    /** Notes a call that got no answer in the conversation under way, and gives the finding that it belongs to. */
    public Diagnosis addHang(Trial trial, Diagnosis own) {
        return likeHang(trial).orElseGet(() -> {
            var hang = new Finding(own, underWay.circumstances(), trial.rule().level(), any -> false);
            hangs.add(hang);
            findings.add(hang);
            return own;
        });
    }

    /** The finding whose circumstances are all in a failing case, and that may go wrong as that case does. */
    public Optional<Evidence> explain(Trial trial, Breach breach) {
        return findings.stream()
                .filter(known -> known.weighsAsMuchAs(trial) && known.accountsFor(breach))
                .findFirst()
                .map(known -> Evidence.of(String.valueOf(breach.getMessage())).withDiagnosis(known.diagnosis()));
    }

    /** A hang whose circumstances are all in the conversation under way. */
    Optional<Diagnosis> likeHang(Trial trial) {
        return hangs.stream()
                .filter(hang ->
                        hang.weighsAsMuchAs(trial) && underWay.circumstances().containsAll(hang.circumstances()))
                .findFirst()
                .map(Finding::diagnosis);
    }

    void follow(ConversationLog log) {
        underWay = log;
    }

    /** Whether a finding came with this circumstance. */
    public boolean involve(Circumstance circumstance) {
        return findings.stream().anyMatch(known -> known.circumstances().contains(circumstance));
    }

    @Override
    public void close() {}
}
