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
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.stream.Collectors;

/** Replaces the oldest turns with a summary. It changes only the log; the session follows when the turn is recorded. */
final class Compactor {
    private static final System.Logger LOG = System.getLogger(Compactor.class.getName());
    private static final int START_PERCENT = 80;
    private static final int KEEP_PERCENT = 25;
    private static final int REQUEST_PERCENT = 70;
    private static final int SHORTEST_EXCERPT = 40;
    private static final String INSTRUCTION =
            "Summarize this conversation for an assistant that will continue it without"
                    + " seeing it. Keep every fact, decision, name, number and open task. Reply with the summary only.";
    private static final String LEAD = "Summary of the earlier conversation:\n";

    private final Execution run;
    private final ModelCalls model;

    Compactor(Execution run, ModelCalls model) {
        this.run = run;
        this.model = model;
    }

    /** @param overhead the tokens of the system message and the tools */
    void compactIfNeeded(long overhead) {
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
        int cut = cut(history, window * KEEP_PERCENT / 100);
        List<Message> old = history.subList(0, cut);
        if (old.stream().allMatch(message -> message.role() == Role.SYSTEM)) {
            return false;
        }
        run.journal().commit(firstSeq -> List.of(Facts.compactionStarted(tokens(), afterOverflow)));
        Fact outcome;
        try {
            outcome = archive(old, history.subList(cut, history.size()), window);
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

    private Fact archive(List<Message> old, List<Message> kept, long window) {
        List<Message> request =
                List.of(Message.system(INSTRUCTION), Message.user(render(old, window * REQUEST_PERCENT / 100)));
        ModelReply reply = model.generate(ModelRequest.Purpose.SUMMARY, request, List.of(), delta -> {});
        String text = reply.message().text();
        if (reply.finishReason().isCutOff()) {
            throw new TurnFailure(ModelCalls.whyCutOff(reply));
        }
        if (text.isBlank() || Sizes.encoded(text) > Limits.MESSAGE_BYTES) {
            throw new TurnFailure(text.isBlank() ? FailureCode.EMPTY_RESPONSE : FailureCode.TOKEN_LIMIT);
        }
        Message summary = Message.system(LEAD + text);
        int dropped = run.stored().lists().history().size() - kept.size();
        ArtifactInfo archive =
                run.artifacts().putArchive(run.journal().log(), run.turn().turnId(), asStored(dropped));
        var done = new Payload.CompactionCompleted(
                archive.id(), old.size(), Sizes.tokens(List.of(summary)) + Sizes.tokens(kept));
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

    /** Where the newest whole turns that fit the budget begin. Cutting only at a prompt keeps calls with their results. */
    private static int cut(List<Message> history, long budget) {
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

    /** The messages as one text. The longest are shortened until it fits, so that the summary's own request does. */
    private static String render(List<Message> messages, long budget) {
        List<String> lines = messages.stream().map(Compactor::line).toList();
        int most = lines.stream().mapToInt(String::length).max().orElse(0);
        while (true) {
            int limit = Math.max(most, SHORTEST_EXCERPT);
            String text = lines.stream().map(line -> Sizes.clip(line, limit)).collect(Collectors.joining("\n"));
            if (limit == SHORTEST_EXCERPT || Sizes.tokens(text) <= budget) {
                return text;
            }
            most = most * 3 / 4;
        }
    }

    private static String line(Message message) {
        return message.role() + ": " + message.text()
                + message.toolCalls().stream()
                        .map(call -> " [calls " + call.name() + " " + call.arguments() + "]")
                        .collect(Collectors.joining());
    }
}
