package dev.turnproof.selftest.gallery;

import dev.turnproof.selftest.agent.AgentFaults;
import dev.turnproof.selftest.checkpoint.SaverFaults;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.selftest.powerloss.PowerLossFaults;
import dev.turnproof.selftest.projection.ProjectionFaults;
import dev.turnproof.selftest.runtime.RuntimeFaults;
import dev.turnproof.selftest.store.StoreFaults;
import dev.turnproof.selftest.transcript.TranscriptFaults;
import dev.turnproof.selftest.wire.WireFaults;
import dev.turnproof.tck.CheckpointContract;
import dev.turnproof.tck.PipeContract;
import dev.turnproof.tck.ProjectionContract;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.http.A2aContract;
import dev.turnproof.tck.http.AgUiContract;
import dev.turnproof.tck.http.WireContract;
import dev.turnproof.tck.internal.runtime.engine.EngineRules;
import dev.turnproof.tck.internal.store.powerloss.PowerLossRules;
import java.util.List;
import java.util.Locale;

/** Every faulty subject. */
final class Gallery {
    static final List<Group> GROUPS = List.of(
            Group.of("baseline", StoreFaults.baseline(), StoreContract.class),
            Group.of("store", StoreFaults.others(), StoreContract.class, PipeContract.class),
            Group.of("power-loss", PowerLossFaults.all(), PowerLossRules.class),
            Group.of("runtime", RuntimeFaults.all(), RuntimeContract.class, EngineRules.class),
            Group.of("transcript", TranscriptFaults.all(), TranscriptContract.class),
            Group.of("wire", WireFaults.all(), WireContract.class),
            Group.of("agent", AgentFaults.all(), AgUiContract.class, A2aContract.class),
            Group.of("checkpoint", SaverFaults.all(), CheckpointContract.class),
            Group.of("projection", ProjectionFaults.all(), ProjectionContract.class));

    private Gallery() {}

    static List<Exhibit> exhibits() {
        return GROUPS.stream().flatMap(group -> group.exhibits().stream()).toList();
    }

    /** Those with that group, rule or source, or else with that text in their name. */
    static List<Exhibit> matching(String wanted) {
        String lowered = wanted.toLowerCase(Locale.ROOT);
        List<Exhibit> exact = exhibits().stream()
                .filter(exhibit -> exhibit.name().equals(lowered)
                        || exhibit.name().startsWith(lowered + "/")
                        || exhibit.rule().id().equalsIgnoreCase(wanted)
                        || exhibit.fault().sources().stream().anyMatch(wanted::equalsIgnoreCase))
                .toList();
        return exact.isEmpty()
                ? exhibits().stream()
                        .filter(exhibit -> Fault.nameOf(exhibit.name()).contains(Fault.nameOf(wanted)))
                        .toList()
                : exact;
    }
}
