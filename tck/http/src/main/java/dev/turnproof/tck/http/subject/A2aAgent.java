package dev.turnproof.tck.http.subject;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.tck.http.internal.a2a.A2aContexts;
import dev.turnproof.tck.http.internal.a2a.A2aRuntime;
import dev.turnproof.tck.http.internal.a2a.AgentCard;
import dev.turnproof.tck.http.internal.agent.AgentAddress;
import dev.turnproof.tck.http.internal.agent.AgentException;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An A2A 1.0 agent as a runtime. A test class extends it and implements {@code A2aContract}. */
public class A2aAgent extends HostedFixture {
    private A2aContexts contexts = new A2aContexts();
    private @Nullable AgentCard card;
    private Set<Feature> features = Set.of();
    private List<String> notes = List.of();

    /** @param deployment its URL is where the agent's card is found */
    public A2aAgent(Deployment deployment) {
        super(deployment);
    }

    @Override
    void meet(URI server) {
        contexts = new A2aContexts();
        var contact = new FirstContact(host(), deployment);
        readCard(contact, server);
        AgentRuntime agent = driver(server);
        contact.describe(() -> agent.send(contact.scope(), agent.create(contact.scope()), "Take my context.", null));
        if (contact.model().calls().isEmpty()) {
            contexts.letServerNameThem();
            contact.notes()
                    .add(
                            "The agent refuses a context id of the client's making, so the kit uses those that it is given.");
        }
        contact.greet(agent, () -> {});
        contact.findScopes(agent);
        findCancel(contact, agent);
        contact.findRequestIds(agent, "messageId");
        if (deployment.hasTestTools()) {
            contact.findTestTools(agent);
        } else {
            contact.notes().add("No tool was called. The agent's tools and approvals need --test-tools.");
        }
        features = Set.copyOf(contact.features());
        notes = List.copyOf(contact.notes());
    }

    private void readCard(FirstContact contact, URI server) {
        AgentCard found;
        try {
            found = contact.await(
                    contact.start(() -> AgentCard.fetch(new AgentAddress(server, host()::token), contact.scope())));
        } catch (AgentException | JsonException e) {
            throw host().cannotBeChecked("has no agent card that the kit can use: " + e.getMessage() + ".");
        }
        card = found;
        contact.notes()
                .add("The card offers A2A 1.0 over " + found.binding() + " at " + found.path()
                        + (found.streams() ? ", with streams." : ", without streams."));
        if (found.declared().getHost() != null && !found.declared().getHost().equalsIgnoreCase(server.getHost())) {
            contact.notes()
                    .add("The card names the host " + found.declared().getHost() + ". The kit stayed with "
                            + server.getHost() + ".");
        }
    }

    /** A2A lets an agent refuse to cancel, so only one that accepts a cancel is held to it. */
    private void findCancel(FirstContact contact, AgentRuntime agent) {
        var hold = new Hold();
        contact.model().on("Take your time.", reply().text("Half").hold(hold).text(" done"));
        String session = agent.create(contact.scope());
        var turn = contact.start(() -> agent.send(contact.scope(), session, "Take your time.", null));
        // An agent may answer a cancel only once its model has gone on, or name its task only then.
        var unused = hold.reached().thenRunAsync(hold::release, CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
        try {
            contact.await(CompletableFuture.anyOf(hold.reached(), turn));
            contact.await(contact.start(() -> {
                agent.cancel(contact.scope(), session);
                return session;
            }));
            contact.features().add(Feature.CANCEL);
            contact.notes().add("The agent accepts CancelTask for a running task.");
        } catch (AgentException | JsonException e) {
            contact.notes().add("No cancel was checked, since the agent refuses one (" + e.getMessage() + ").");
        }
        hold.release();
        contact.describe(() -> contact.await(turn));
    }

    private A2aRuntime driver(URI server) {
        return new A2aRuntime(
                new AgentAddress(server, host()::token), Objects.requireNonNull(card), contexts, host()::stop);
    }

    @Override
    public AgentRuntime open(RuntimeSetup setup) {
        return driver(host().start(setup));
    }

    @Override
    public Set<Feature> features() {
        return features;
    }

    /** Of two answers at one instant, the later may meet the task's next wait, and no agent can tell that it is stale. */
    @Override
    public Set<Feature> featuresFor(RuleInfo rule) {
        Set<Feature> waits = rule.id().equals("REV-181") ? Set.of(Feature.APPROVALS, Feature.QUESTIONS) : Set.of();
        return features.stream().filter(feature -> !waits.contains(feature)).collect(Collectors.toSet());
    }

    @Override
    public List<String> notes() {
        return notes;
    }
}
