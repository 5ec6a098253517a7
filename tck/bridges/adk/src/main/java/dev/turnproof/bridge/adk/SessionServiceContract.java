package dev.turnproof.bridge.adk;

import com.google.adk.sessions.BaseSessionService;
import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.transcript.framework.DataModelFixture;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.BridgeFixture;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.Transcripts;

/** Checks a {@link BaseSessionService}, with app and user as the scope. Implement {@link #open}. */
public interface SessionServiceContract
        extends TranscriptContract, BridgeFixture<BaseSessionService>, DataModelFixture, SessionStates.Offered {
    @Override
    default FrameworkModel<?> model() {
        return Events.MODEL;
    }

    /** The interface names every session by app, user and id and keeps whole events. It says nothing of two writers. */
    @Override
    default Traits traits() {
        return Traits.of("BaseSessionService")
                .with(Ability.CREATE, Ability.APPEND, Ability.HANDLES, Ability.LIST, Ability.LATEST)
                .with(Ability.MESSAGE_IDS, Ability.TIMES, Ability.PAGES, Ability.SINCE)
                .without(Ability.SYSTEM_MESSAGES)
                .scopedBy("appName", "userId")
                .calling("createSession", Action.CREATE)
                .calling("getSession", Action.LOAD, Action.LOAD_AND_SPOIL, Action.LATEST, Action.HOLD)
                .calling("getSession", Action.STATE, Action.SINCE, Action.FIND)
                .calling("listEvents", Action.PAGES)
                .calling("getSession and appendEvent", Action.APPEND, Action.CHANGE_STATE)
                .calling("appendEvent", Action.APPEND_HELD)
                .calling("listSessions", Action.LIST)
                .calling("deleteSession", Action.DELETE)
                .notPromising(Guarantee.values())
                .promising(Guarantee.OWNERSHIP, Guarantee.METADATA);
    }

    @Override
    default Transcripts transcripts(Storage storage) throws Exception {
        BaseSessionService service = open(storage);
        return new ServiceTranscripts(service, () -> close(service));
    }
}
