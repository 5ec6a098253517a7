package dev.turnproof.bridge.springaisession;

import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.transcript.framework.DataModelFixture;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.BridgeFixture;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.Transcripts;
import java.util.Optional;
import org.springframework.ai.session.SessionRepository;

/** Checks spring-ai-session's {@link SessionRepository}. Implement {@link #open}. */
public interface SessionRepositoryContract
        extends TranscriptContract, BridgeFixture<SessionRepository>, DataModelFixture {
    @Override
    default FrameworkModel<?> model() {
        return SessionEvents.MODEL;
    }

    /**
     * The interface promises thread safety, that saving a session again keeps its events, and that an append to an
     * unknown session is refused.
     */
    @Override
    default Traits traits() {
        return Traits.of("SessionRepository")
                .with(Ability.CREATE, Ability.APPEND, Ability.LIST, Ability.LATEST, Ability.SINCE, Ability.PAGES)
                .with(Ability.VERSIONS, Ability.ARCHIVE, Ability.MESSAGE_IDS, Ability.TIMES)
                .ownedBy("userId")
                .calling("save", Action.CREATE)
                .calling("appendEvent", Action.APPEND)
                .calling("findEvents", Action.LOAD, Action.LOAD_AND_SPOIL, Action.LATEST, Action.SINCE, Action.PAGES)
                .calling("archived findEvents", Action.ARCHIVED)
                .calling("findByUserId", Action.LIST)
                .calling("getEventVersion", Action.VERSION)
                .calling("compactEvents", Action.SAVE_IF)
                .notPromising(Guarantee.values())
                .promising(Guarantee.ATOMIC_CALLS, Guarantee.SAFE_CREATE, Guarantee.EXPLICIT_CREATE);
    }

    /** {@code EventFilter} refuses a count of 0 itself, so the rule would pass without a call to the repository. */
    @Override
    default Optional<String> whyNotApplicable(RuleInfo rule) {
        return rule.id().equals("HIST-326")
                ? Optional.of(traits().name() + " cannot express reading the last 0 messages")
                : Optional.empty();
    }

    @Override
    default Transcripts transcripts(Storage storage) throws Exception {
        SessionRepository repository = open(storage);
        return new SessionTranscripts(repository, () -> close(repository));
    }
}
