package dev.turnproof.tck.internal.store.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import org.junit.jupiter.api.Test;

class SessionStateTest {
    private final Session session = new Samples().session("s");
    private final SessionState atSeven = new SessionState(session, 7, true);

    @Test
    void aWriteMayGiveAnyHigherRevisionBelowTheLimit() {
        var update = new SessionCall.Update(session, 7);

        assertThat(atSeven.after(update, new StoreReply.Revision(8))).isPresent();
        assertThat(atSeven.after(update, new StoreReply.Revision((1L << 53) - 1)))
                .isPresent();
        assertThat(atSeven.after(update, new StoreReply.Revision(7))).isEmpty();
        assertThat(atSeven.after(update, new StoreReply.Revision(1L << 53))).isEmpty();
    }

    @Test
    void theFirstReadAfterAnUnseenWriteSettlesItsRevision() {
        var read = new SessionCall.Read("s");
        SessionState unseen = atSeven.afterUnseen(new SessionCall.Update(session, 7));

        assertThat(unseen.after(read, foundAt(7))).isEmpty();
        KeyState settled = unseen.after(read, foundAt(20)).orElseThrow();
        assertThat(settled.after(read, foundAt(20))).isPresent();
        assertThat(settled.after(read, foundAt(21))).isEmpty();
    }

    @Test
    void theRevisionOfBeforeAnUnseenWriteIsStale() {
        var update = new SessionCall.Update(session, 7);
        SessionState unseen = atSeven.afterUnseen(update);

        assertThat(unseen.after(update, StoreReply.revisionConflict(12))).isPresent();
        assertThat(unseen.after(update, new StoreReply.Revision(13))).isEmpty();
    }

    private StoreReply foundAt(long revision) {
        return new StoreReply.Found(new StoredSession(session, revision));
    }
}
