package dev.turnproof.engine.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.message.Message;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.config.Interrupter;
import dev.turnproof.engine.internal.config.Settings;
import dev.turnproof.engine.internal.files.ArtifactFiles;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.internal.session.SessionRecords;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.session.Snapshot;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.tool.TurnContext;
import java.util.List;
import java.util.function.Supplier;

/**
 * What the steps of one run share.
 *
 * @param stored the session as the run found it
 * @param stopped fires when the run is cancelled or lost
 */
public record Execution(
        Settings settings,
        Host host,
        Snapshot stored,
        Journal journal,
        SessionRecords sessions,
        ArtifactFiles artifacts,
        Cancellation stopped,
        Interrupter interrupter) {
    TurnFold fold() {
        return journal.fold();
    }

    TurnContext turn() {
        SessionRef session = stored.head().ref();
        return new TurnContext(
                session.scope(), session.id(), requireNonNull(fold().view().turnId()), settings.workspaceRoot());
    }

    /** Earlier turns, as the model sees them after this turn's compactions. */
    List<Message> earlierHistory() {
        return fold().compactions().applyTo(stored.lists().history());
    }

    /** Runs the product's code, unless the run has stopped. What it returns or throws after a stop is of no account. */
    <T> T foreign(Supplier<T> code) {
        stopped.throwIfCancelled();
        try {
            return interrupter.expose(code);
        } finally {
            stopped.throwIfCancelled();
        }
    }
}
