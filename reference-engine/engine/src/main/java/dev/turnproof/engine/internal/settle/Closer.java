package dev.turnproof.engine.internal.settle;

import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.internal.config.Lists;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.Fact;
import dev.turnproof.engine.internal.log.Facts;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.RunLogs;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.internal.session.Ticket;
import java.util.List;
import java.util.Optional;

/** Ends a run from outside its worker. */
public final class Closer {
    private final RunLogs logs;
    private final Pace pace;

    public Closer(RunLogs logs, Pace pace) {
        this.logs = logs;
        this.pace = pace;
    }

    /** Appends the ending right after what the fold has seen, and applies it. Returns false if the log has moved on. */
    public boolean close(LogRef log, Ticket ticket, TurnFold fold, Payload.Terminal terminal) {
        long cursor = fold.cursor(log.runId());
        List<Fact> ending = fold.ending(Fact.of(terminal));
        if (cursor > 0) {
            return append(log, cursor, ending, fold);
        }
        Fact opening = Facts.opening(ticket, ModelSettings.DEFAULT);
        try {
            return append(log, 0, Lists.join(List.of(opening), ending), fold);
        } catch (RejectedException e) {
            // The log cannot hold this prompt, and the run must end all the same.
            var blank = new Fact(new Payload.RunStarted(log.runId(), ""), opening.hidden());
            return append(log, 0, Lists.join(List.of(blank), ending), fold);
        }
    }

    private boolean append(LogRef log, long cursor, List<Fact> facts, TurnFold fold) {
        Optional<List<Entry>> entries = logs.append(log, cursor, facts, pace.retry());
        entries.ifPresent(committed -> committed.forEach(fold::apply));
        return entries.isPresent();
    }
}
