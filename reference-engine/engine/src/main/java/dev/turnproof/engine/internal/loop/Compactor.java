package dev.turnproof.engine.internal.loop;

import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.internal.config.Lists;
import dev.turnproof.engine.internal.config.Sizes;
import dev.turnproof.engine.internal.log.Compactions;
import dev.turnproof.engine.internal.log.Fact;
import dev.turnproof.engine.internal.log.Facts;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.lang.System.Logger.Level;
import java.util.List;

/** Replaces the oldest turns with a summary. It changes only the log; the session follows when the turn is recorded. */
final class Compactor {
    private static final System.Logger LOG = System.getLogger(Compactor.class.getName());
    private static final int START_PERCENT = 80;
    private static final int KEEP_PERCENT = 25;
    private static final int REQUEST_PERCENT = 70;

    /** No model has a smaller window, so a request that fails at this size fails for another reason. */
    private static final int SMALLEST_WINDOW = 256;

    private static final String INSTRUCTION =
            "Summarize this conversation for an assistant that will continue it without"
                    + " seeing it. Keep every fact, decision, name, number and open task. Reply with the summary only.";
    private static final String LEAD = "Summary of the earlier conversation:\n";

    private final Execution run;
    private final ModelCalls model;
    private final long overhead;

    /** @param overhead the tokens of the system message and the tools */
    Compactor(Execution run, ModelCalls model, long overhead) {
        this.run = run;
        this.model = model;
        this.overhead = overhead;
    }

    void compactIfNeeded() {
        long window = model.contextWindow();
        if ((tokens() + overhead) * 100 > window * START_PERCENT) {
            compact(window, false);
        }
    }

    /** Tries once in a turn, and returns whether history is now shorter. The provider has shown the window to be smaller than history. */
    boolean compactAfterOverflow() {
        return !run.fold().compactions().overflowed() && compact(Math.min(model.contextWindow(), tokens()), true);
    }

    private boolean compact(long window, boolean afterOverflow) {
        List<Message> history = run.earlierHistory();
        List<Message> old = history.subList(0, cut(history, window, afterOverflow));
        // An earlier summary alone is summarized again only if it may be what does not fit.
        if (old.stream().allMatch(message -> message.role() == Role.SYSTEM)
                && !(afterOverflow && Sizes.tokens(old) > Math.max(SMALLEST_WINDOW, window * KEEP_PERCENT / 100))) {
            return false;
        }
        run.journal().commit(firstSeq -> List.of(Facts.compactionStarted(tokens(), afterOverflow)));
        Fact outcome;
        try {
            outcome = summarize(history, window, afterOverflow);
        } catch (TurnFailure e) {
            outcome = Fact.of(new Payload.CompactionFailed(e.code().failure()));
        } catch (StoreException e) {
            LOG.log(Level.WARNING, "Could not store an archive, so history stays as it is", e);
            outcome = Fact.of(new Payload.CompactionFailed(FailureCode.STORAGE.failure()));
        }
        List<Fact> batch = List.of(outcome);
        run.journal().commit(firstSeq -> batch);
        return outcome.payload() instanceof Payload.CompactionCompleted;
    }

    /**
     * The real window may be far smaller than the one believed, so a request that does not fit is halved, and what is kept
     * with it. Otherwise the same request would fail in every later turn.
     */
    private Fact summarize(List<Message> history, long believedWindow, boolean afterOverflow) {
        long window = believedWindow;
        boolean cutOffBefore = false;
        for (boolean tight = afterOverflow; ; tight = true) {
            int cut = cut(history, window, tight);
            String text =
                    Excerpts.of(history.subList(0, cut), Math.max(window, SMALLEST_WINDOW) * REQUEST_PERCENT / 100);
            long halved = Sizes.tokens(text) * 100 / REQUEST_PERCENT / 2;
            try {
                ModelReply reply = model.generate(
                        ModelRequest.Purpose.SUMMARY,
                        List.of(Message.system(INSTRUCTION), Message.user(text)),
                        List.of(),
                        delta -> {});
                if (!tight || reply.finishReason() != FinishReason.LENGTH) {
                    return archive(history, cut, whole(reply), reply);
                }
                // The request may have left the reply no room. If more room does not help, part of a summary beats a
                // dead session.
                if (cutOffBefore) {
                    return archive(
                            history,
                            cut,
                            Sizes.clip(reply.message().text(), (int) (window * KEEP_PERCENT / 100)),
                            reply);
                }
                cutOffBefore = true;
            } catch (TurnFailure e) {
                if (e.code() != FailureCode.CONTEXT_WINDOW || window <= SMALLEST_WINDOW) {
                    throw e;
                }
            }
            window = Math.max(SMALLEST_WINDOW, Math.min(window / 2, halved));
        }
    }

    private static String whole(ModelReply reply) {
        if (reply.finishReason().isCutOff()) {
            throw new TurnFailure(ModelCalls.whyCutOff(reply));
        }
        return reply.message().text();
    }

    private Fact archive(List<Message> history, int cut, String text, ModelReply reply) {
        if (text.isBlank() || Sizes.encoded(text) > Limits.MESSAGE_BYTES) {
            throw new TurnFailure(text.isBlank() ? FailureCode.EMPTY_RESPONSE : FailureCode.TOKEN_LIMIT);
        }
        Message summary = Message.system(LEAD + text);
        List<Message> kept = history.subList(cut, history.size());
        int dropped = run.stored().lists().history().size() - kept.size();
        ArtifactInfo archive =
                run.artifacts().putArchive(run.journal().log(), run.turn().turnId(), asStored(dropped));
        var done =
                new Payload.CompactionCompleted(archive.id(), cut, Sizes.tokens(List.of(summary)) + Sizes.tokens(kept));
        return Facts.compacted(done, dropped, summary, reply);
    }

    /** What leaves history, read again because decoded messages lack the fields that this version does not know. */
    private List<Json> asStored(int dropped) {
        List<Json> history = run.sessions()
                .storedHistory(run.stored().head())
                .filter(items -> items.size() >= dropped)
                .orElseThrow(() -> new TurnFailure(FailureCode.EXECUTION_LOST));
        Compactions earlier = run.fold().compactions();
        List<Json> items = history.subList(earlier.dropped(), dropped);
        return earlier.summary() == null
                ? items
                : Lists.join(List.of(earlier.summary().toJson()), items);
    }

    private long tokens() {
        return run.fold().contextTokens(run.stored().head().contextTokens());
    }

    /**
     * Where the newest whole turns that may stay begin. Cutting only at a prompt keeps calls with their results.
     *
     * @param tight whether the provider has refused a request, after which the tools and the system message count too
     */
    private int cut(List<Message> history, long window, boolean tight) {
        long budget = window * KEEP_PERCENT / 100 - (tight ? overhead : 0);
        int cut = history.size();
        long tokens = 0;
        for (int i = history.size() - 1; i >= 0; i--) {
            tokens += Sizes.tokens(history.subList(i, i + 1));
            if (tokens > budget) {
                break;
            }
            if (history.get(i).role() == Role.USER) {
                cut = i;
            }
        }
        return cut;
    }
}
