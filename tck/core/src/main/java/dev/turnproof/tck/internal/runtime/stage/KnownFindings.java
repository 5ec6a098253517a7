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

/**
 * What earlier rules have found in a runtime. Generated conversations meet those defects again and again, and to shrink
 * each case, or to wait out each hang, would take minutes and teach nothing.
 */
public final class KnownFindings implements Subject.Resource {
    private record Finding(Diagnosis diagnosis, Set<Circumstance> circumstances, Level level) {
        /** A warning must not stand in for what fails the gate. */
        boolean weighsAsMuchAs(Trial trial) {
            return level == Level.MUST || trial.rule().level() != Level.MUST;
        }

        boolean accountsFor(String signature, Set<Circumstance> met) {
            return Signature.explains(diagnosis.signature(), signature)
                    || (circumstances.stream().anyMatch(Circumstance::isNarrow) && met.containsAll(circumstances));
        }
    }

    private final List<Finding> findings = new CopyOnWriteArrayList<>();
    private final List<Finding> hangs = new CopyOnWriteArrayList<>();
    private volatile ConversationLog underWay = new ConversationLog();

    public static KnownFindings of(Trial trial) {
        return trial.subject().shared(KnownFindings.class, KnownFindings.class, KnownFindings::new);
    }

    /** For a case that a rule has spelled out, and that has few circumstances which it does not need. */
    public void add(Trial trial, Diagnosis diagnosis, Set<Circumstance> circumstances) {
        if (accountingFor(trial, diagnosis.signature(), Set.of()).isEmpty()) {
            findings.add(new Finding(diagnosis, circumstances, trial.rule().level()));
        }
    }

    /** Notes a call that got no answer in the conversation under way, and gives the finding that it belongs to. */
    public Diagnosis addHang(Trial trial, Diagnosis own) {
        return likeHang(trial).orElseGet(() -> {
            var hang = new Finding(own, underWay.circumstances(), trial.rule().level());
            hangs.add(hang);
            findings.add(hang);
            return own;
        });
    }

    /** The finding whose circumstances are all in a failing case, and that may go wrong as that case does. */
    public Optional<Evidence> explain(Trial trial, Breach breach) {
        Evidence own = breach.diagnosed(trial.rule().family());
        return accountingFor(trial, own.diagnosis().orElseThrow().signature(), breach.circumstances())
                .map(own::withDiagnosis);
    }

    private Optional<Diagnosis> accountingFor(Trial trial, String signature, Set<Circumstance> met) {
        return findings.stream()
                .filter(known -> known.weighsAsMuchAs(trial) && known.accountsFor(signature, met))
                .findFirst()
                .map(Finding::diagnosis);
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
