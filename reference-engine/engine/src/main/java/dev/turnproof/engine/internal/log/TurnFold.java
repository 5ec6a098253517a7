package dev.turnproof.engine.internal.log;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.Reducer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.api.run.TurnStatus;
import dev.turnproof.engine.internal.config.Sizes;
import dev.turnproof.engine.internal.session.Ticket;
import dev.turnproof.engine.internal.session.Transcript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fold of one turn's logs: its view, what it adds to the session, its trace, and the checkpoint to resume from. It
 * depends on nothing but the entries, so every engine that applies them gets the same.
 */
public final class TurnFold {
    private static final int SUMMARY_CHARS = 200;

    private final List<String> runIds = new ArrayList<>();
    private final TurnHistory added = new TurnHistory();
    private final Map<String, Answer> answers = new HashMap<>();
    private final List<RunEvent> trace = new ArrayList<>();
    private ActiveTurn view = ActiveTurn.EMPTY;
    private ModelSettings settings = ModelSettings.DEFAULT;
    private Compactions compactions = Compactions.NONE;
    private int steps;
    private long inputTokens;
    private long outputTokens;

    /** The prompt comes from the ticket, which has it even if the log refused it. */
    public TurnFold(Ticket ticket) {
        added.begin(ticket.prompt());
    }

    /** For a reader that has only the logs. */
    public TurnFold() {}

    /** What this fold would be after those entries. It stays as it is. */
    public synchronized TurnFold after(List<Entry> entries) {
        var next = new TurnFold();
        next.runIds.addAll(runIds);
        next.added.copy(added);
        next.answers.putAll(answers);
        next.trace.addAll(trace);
        next.view = view;
        next.settings = settings;
        next.compactions = compactions;
        next.steps = steps;
        next.inputTokens = inputTokens;
        next.outputTokens = outputTokens;
        entries.forEach(next::apply);
        return next;
    }

    public synchronized void apply(Entry entry) {
        try {
            added.apply(entry, view.draft());
            applyToCheckpoint(entry);
            inputTokens +=
                    entry.hidden().optional(Facts.INPUT_TOKENS, Json::asLong).orElse(0L);
            outputTokens +=
                    entry.hidden().optional(Facts.OUTPUT_TOKENS, Json::asLong).orElse(0L);
        } catch (JsonException e) {
            throw new CorruptRecordException(
                    "event " + entry.event().seq() + " of run \""
                            + entry.event().runId() + "\" is damaged: " + e.getMessage(),
                    e);
        }
        view = Reducer.reduce(view, entry.event()).state();
        if (!(entry.payload() instanceof Payload.MessageDelta)) {
            trace.add(entry.event());
        }
    }

    private void applyToCheckpoint(Entry entry) {
        Payload payload = entry.payload();
        JsonObject hidden = entry.hidden();
        if (entry.event().seq() == 1) {
            runIds.add(entry.event().runId());
        }
        if (payload instanceof Payload.RunStarted) {
            settings = ModelSettings.fromJson(hidden.object(Facts.SETTINGS));
        } else if (payload instanceof Payload.MessageCompleted) {
            steps++;
        } else if (payload instanceof Payload.InteractionAnswered answered && view.pending() != null) {
            answers.put(view.pending().callId(), answered.answer());
        } else if (payload instanceof Payload.Compaction) {
            compactions = compactions.after(entry);
        }
    }

    public synchronized ActiveTurn view() {
        return view;
    }

    public long cursor(String runId) {
        return view().cursor(runId);
    }

    /** Whether the turn is over. */
    public boolean ended() {
        return view().status().finished();
    }

    /** The settings that the turn's first run had. */
    public synchronized ModelSettings settings() {
        return settings;
    }

    public synchronized Compactions compactions() {
        return compactions;
    }

    /** How many replies the model has given. */
    public synchronized int steps() {
        return steps;
    }

    /** What this turn adds to history. */
    public synchronized List<Message> history() {
        return List.copyOf(added.messages());
    }

    /** Every event but the deltas. */
    public synchronized List<RunEvent> trace() {
        return List.copyOf(trace);
    }

    public List<ToolUse> openCalls() {
        return view().toolCalls().stream()
                .filter(call -> !call.status().finished())
                .toList();
    }

    public synchronized @Nullable Answer answerTo(ToolUse call) {
        return answers.get(call.callId());
    }

    /** The estimate of the whole history, given that of the stored part. */
    public synchronized long contextTokens(long stored) {
        return (compactions.summary() == null ? stored : compactions.keptTokens()) + Sizes.tokens(added.messages());
    }

    /** The batch that ends the turn: a result for each call that lacks one, and then the terminal event. */
    public List<Fact> ending(Fact terminal) {
        boolean denied = terminal.payload() instanceof Payload.RunFailed failed && failed.outcome() == Outcome.DENIED;
        var facts = new ArrayList<Fact>();
        for (ToolUse call : openCalls()) {
            facts.add(Facts.lastWord(call, denied && facts.isEmpty() ? Answer.DENY : answerTo(call)));
        }
        facts.add(terminal);
        return facts;
    }

    /** What an ended turn adds to the session's lists. */
    public Transcript transcript(@Nullable String traceFile) {
        return Transcript.of(history(), messages(), List.of(record(traceFile)));
    }

    /** What a person sees of this turn. */
    private synchronized List<ChatMessage> messages() {
        return added.messages().stream()
                .filter(message ->
                        message.role() != Role.TOOL && !message.text().isEmpty())
                .map(message -> new ChatMessage(runIds.get(0), message.role(), message.text()))
                .toList();
    }

    /** The record of a turn that has ended or is parked. */
    public synchronized Turn record(@Nullable String traceFile) {
        return new Turn(
                runIds.get(0),
                view.status().outcome().orElseThrow(),
                Sizes.clip(summary(), SUMMARY_CHARS),
                view.failure(),
                runIds,
                view.artifacts().stream()
                        .map(Payload.ArtifactCreated::artifactId)
                        .toList(),
                traceFile,
                inputTokens,
                outputTokens,
                trace.get(0).time(),
                trace.get(trace.size() - 1).time());
    }

    private String summary() {
        if (view.failure() != null) {
            return view.failure().message();
        }
        if (view.pending() != null) {
            return view.pending().prompt();
        }
        if (view.status() == TurnStatus.COMPLETED && view.replies().isEmpty()) {
            throw new CorruptRecordException("turn \"" + runIds.get(0) + "\" completed without a reply");
        }
        return view.status() == TurnStatus.COMPLETED
                ? view.replies().get(view.replies().size() - 1)
                : "The turn was cancelled.";
    }
}
