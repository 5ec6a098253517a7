package dev.turnproof.tck.http.subject;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.http.internal.agent.AgentAddress;
import dev.turnproof.tck.http.internal.agui.AgUiRuntime;
import dev.turnproof.tck.http.internal.agui.AgUiThreads;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.TestTool;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** An AG-UI 1.0 endpoint as a runtime. A test class extends it and implements {@code AgUiContract}. */
public class AgUiAgent extends HostedFixture {
    private AgUiThreads threads = new AgUiThreads();
    private Set<Feature> features = Set.of();
    private List<String> notes = List.of();

    public AgUiAgent(Deployment deployment) {
        super(deployment);
    }

    @Override
    void meet(URI server) {
        threads = new AgUiThreads();
        var contact = new FirstContact(host(), deployment);
        AgentRuntime agent = driver(server);
        threads.offerLookup(!deployment.hasTestTools());
        String thread = contact.greet(agent, this::expectVersion);
        // Through a driver of its own, which has not seen the first turn and so does not send it again.
        if (contact.remembers(driver(server), thread)) {
            contact.notes().add("The server keeps a thread's messages, so the kit sends only the new ones.");
            contact.findRequestIds(agent, "runId");
        } else {
            threads.letClientKeepMessages();
            contact.notes()
                    .add("The server does not recall a thread's messages, so the kit sends them all with each run."
                            + " Races and restarts cannot lose them, and were not tried on them.");
        }
        contact.findScopes(agent);
        if (deployment.hasTestTools()) {
            contact.findTestTools(agent);
        } else if (contact.isOffered(TestTool.LOOKUP)) {
            contact.features().add(Feature.TOOLS);
            contact.notes()
                    .add(
                            "The kit ran lookup as a tool of the front end. The server's own tools and approvals need --test-tools.");
        } else {
            threads.offerLookup(false);
            contact.notes()
                    .add("The server does not offer its model the front end's tools. Its own need --test-tools.");
        }
        features = Set.copyOf(contact.features());
        notes = List.copyOf(contact.notes());
    }

    /** Producers from before 1.0 name no version, and 1.0 reads their streams unchanged. */
    private void expectVersion() {
        if (!threads.version().matches("(1\\..*)?")) {
            throw host().cannotBeChecked("speaks AG-UI " + Show.text(threads.version()) + ", and the kit speaks 1.0.");
        }
    }

    private AgUiRuntime driver(URI server) {
        return new AgUiRuntime(new AgentAddress(server, host()::token), threads, host().tools(), host()::stop);
    }

    @Override
    public AgentRuntime open(RuntimeSetup setup) {
        return driver(host().start(setup));
    }

    @Override
    public Set<Feature> features() {
        return features;
    }

    /**
     * No run is under way while the front end runs its tool, so a race or a kill at that moment would try the kit's own
     * client. So would the step limit of TERM-108. Only the named rules of one turn after another get the tool.
     */
    @Override
    public Set<Feature> featuresFor(RuleInfo rule) {
        boolean isInSequence = rule.id().matches("HIST-1[0-5]\\d|TERM-10[0-7]");
        return features.stream()
                .filter(feature -> feature != Feature.TOOLS || deployment.hasTestTools() || isInSequence)
                .collect(Collectors.toSet());
    }

    /** A runId names one run, so a repeat after a resume rightly gives the interrupt again, and not the turn's end. */
    @Override
    public boolean requestIdOutlastsAPause() {
        return false;
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    /** Messages that the client keeps would pass every restart, and lose every race, whatever the server does. */
    @Override
    public Claims claims() {
        return threads.serverKeepsMessages()
                ? super.claims()
                : super.claims().without(Capability.CONCURRENT, Capability.KILLABLE);
    }

    @Override
    public Optional<String> whyNotApplicable(RuleInfo rule) {
        boolean isOfAnApproval = rule.id().equals("DUR-103");
        return !threads.serverKeepsMessages() && rule.family() == Family.DURABILITY && !isOfAnApproval
                ? Optional.of("the client keeps the thread's messages")
                : Optional.empty();
    }
}
