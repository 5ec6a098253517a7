package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RunningCall;
import dev.turnproof.tck.internal.runtime.probe.TurnReport;
import dev.turnproof.tck.runtime.Feature;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Turns a story's steps, in order, into what each does. */
final class StepReader {
    private static final List<StoryAction> ACTIONS = List.of(StoryAction.values());
    private static final List<String> ALL_KEYS = ACTIONS.stream()
            .flatMap(action -> action.keys().stream())
            .distinct()
            .sorted()
            .toList();

    private final ModelScript script;
    private final Needs needs;
    private final Set<String> prompts = new HashSet<>();
    private final Set<String> started = new HashSet<>();
    private final Set<String> sessions = new HashSet<>();

    StepReader(ModelScript script, Needs needs) {
        this.script = script;
        this.needs = needs;
    }

    /** Every prompt that the steps so far send. */
    Set<String> prompts() {
        return prompts;
    }

    Consumer<Performance> read(Value step) {
        StoryAction action = actionOf(step);
        var fields = step.isText() ? new Value.Fields(step, Map.of()) : step.fields(action.keys());
        Optional<Value> given = fields.optional(action.toString()).filter(value -> !value.isBlank());
        if (given.isPresent() != action.takesValue()) {
            throw step.mistake("\"" + action + (action.takesValue() ? "\" needs a value." : "\" takes no value."));
        }
        return read(action, given.orElse(step), fields);
    }

    private static StoryAction actionOf(Value step) {
        if (step.isText()) {
            return step.choice(ACTIONS);
        }
        Set<String> keys = step.fields(ALL_KEYS).values().keySet();
        List<StoryAction> named = ACTIONS.stream()
                .filter(action -> keys.contains(action.toString()))
                .toList();
        if (named.size() != 1) {
            throw step.mistake(
                    named.isEmpty()
                            ? "the step does nothing. Start it with one of " + ACTIONS + "."
                            : "the step has several actions, " + named + ". Start each with a dash of its own.");
        }
        return named.get(0);
    }

    private Consumer<Performance> read(StoryAction action, Value value, Value.Fields fields) {
        return switch (action) {
            case SEND, START -> send(action, value, fields);
            case RELEASE -> {
                String hold = script.hold(value);
                yield performance -> performance.release(hold);
            }
            case FINISH -> {
                String prompt = value.among(started, "no earlier step starts ");
                Consumer<TurnReport> check = Expectations.ending(fields);
                yield performance -> check.accept(performance.pending(prompt).end());
            }
            case ANSWER -> answer(Answer.of(value.text()), Feature.QUESTIONS, fields);
            case APPROVE -> answer(Answer.APPROVE, Feature.APPROVALS, fields);
            case DENY -> answer(Answer.DENY, Feature.APPROVALS, fields);
            case CANCEL -> {
                needs.add(Feature.CANCEL);
                yield caller(fields, false)::cancel;
            }
            case DELETE -> caller(fields, false)::delete;
            case LOOK -> {
                StoryCaller caller = caller(fields, false);
                yield performance -> caller.chat(performance).look();
            }
            case RESTART -> {
                needs.add(Capability.DURABLE);
                yield performance -> performance.probe().restart();
            }
            case KILL -> {
                needs.addKill();
                yield Performance::kill;
            }
            case RECEIVE -> {
                needs.add(Feature.EVENTS);
                yield Expectations.receive(value, caller(fields, false));
            }
            case SHOWS -> {
                needs.add(Feature.EVENTS);
                yield Expectations.shows(value, caller(fields, false));
            }
            case HISTORY -> Expectations.history(value, caller(fields, false));
            case OUTCOMES -> {
                needs.add(Feature.OUTCOMES);
                yield Expectations.outcomes(value, caller(fields, false));
            }
            case MODEL_SAW -> each(value, (prompt, lines) -> Expectations.modelSaw(sent(prompt), lines));
            case MODEL_CALLS -> each(value, (prompt, count) -> Expectations.modelCalls(sent(prompt), count.count()));
            case TOOL_RUNS -> each(value, (query, count) -> Expectations.toolRuns(script.query(query), count.count()));
        };
    }

    private Consumer<Performance> send(StoryAction action, Value value, Value.Fields fields) {
        String prompt = value.text();
        prompts.add(prompt);
        StoryCaller caller = caller(fields, true);
        Optional<String> requestId = fields.optional("requestId").map(Value::text);
        requestId.ifPresent(id -> needs.add(Feature.REQUEST_IDS));
        Function<Performance, RunningCall> start = performance -> caller.chat(performance)
                .start(prompt, requestId.map(performance::requestId).orElse(null));
        if (action == StoryAction.SEND) {
            Consumer<TurnReport> check = Expectations.ending(fields);
            return performance -> check.accept(start.apply(performance).end());
        }
        needs.add(Capability.CONCURRENT);
        started.add(prompt);
        Optional<String> hold = fields.optional("until").map(script::hold);
        return performance -> {
            RunningCall turn = start.apply(performance);
            performance.keep(
                    caller.session(),
                    prompt,
                    hold.isPresent() ? turn.reach(performance.hold(hold.get())) : turn.allow());
        };
    }

    private Consumer<Performance> answer(Answer answer, Feature feature, Value.Fields fields) {
        needs.add(feature);
        StoryCaller caller = caller(fields, false);
        Consumer<TurnReport> check = Expectations.ending(fields);
        boolean earlier = is(fields, "question", "latest", "earlier");
        Function<Performance, RunningCall> start = performance -> {
            Chat chat = caller.chat(performance);
            return chat.startAnswer(earlier ? chat.earlierQuestion() : chat.question(), answer);
        };
        Optional<String> until = fields.optional("until").map(script::hold);
        if (until.isEmpty()) {
            return performance -> check.accept(start.apply(performance).end());
        }
        fields.optional("outcome").or(() -> fields.optional("reply")).ifPresent(value -> {
            throw value.mistake("with \"until\" the turn goes on, so check its ending with \"finish\".");
        });
        needs.add(Capability.CONCURRENT);
        started.add(until.get());
        return performance -> performance.keep(
                caller.session(), until.get(), start.apply(performance).reach(performance.hold(until.get())));
    }

    private StoryCaller caller(Value.Fields fields, boolean mayCreate) {
        String session = fields.optional("in").map(Value::text).orElse("main");
        if (mayCreate) {
            sessions.add(session);
        } else if (!sessions.contains(session)) {
            throw fields.owner().mistake("no earlier step sends anything in the session " + Show.text(session) + ".");
        }
        StoryCaller.Who who = fields.optional("as")
                .map(value -> value.choice(List.of(StoryCaller.Who.values())))
                .orElse(StoryCaller.Who.OWNER);
        boolean second = is(fields, "via", "first", "second");
        if (who != StoryCaller.Who.OWNER) {
            needs.add(Feature.SCOPES);
        }
        if (second) {
            needs.add(Capability.SHARED);
        }
        return new StoryCaller(session, who, second);
    }

    private static boolean is(Value.Fields fields, String key, String usual, String other) {
        return fields.optional(key)
                .map(value -> value.choice(List.of(usual, other)))
                .orElse(usual)
                .equals(other);
    }

    private String sent(Value prompt) {
        return prompt.among(prompts, "no earlier step sends ");
    }

    private static Consumer<Performance> each(Value mapping, BiFunction<Value, Value, Consumer<Performance>> read) {
        return mapping.entries().entrySet().stream()
                .map(entry -> read.apply(entry.getKey(), entry.getValue()))
                .reduce(Consumer::andThen)
                .orElseThrow(() -> mapping.mistake("there is nothing to check."));
    }
}
