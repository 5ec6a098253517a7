package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.script.Reply;
import dev.turnproof.tck.internal.runtime.script.StreamShape;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.TestTool;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** The {@code model} part of a story: for each prompt, the model's replies in order. */
final class ModelScript {
    /** In the order in which a reply does them, whatever their order in the file. */
    static final List<String> KEYS = List.of(
            "say",
            "hold",
            "thenSay",
            "lookup",
            "transfer",
            "ask",
            "thenLookup",
            "holdTool",
            "holdTransfer",
            "toolFails",
            "cutOff",
            "fail",
            "shape",
            "callIds");

    private interface Part extends BiFunction<Reply, Performance, Reply> {}

    private final Map<Value, List<List<Part>>> replies = new LinkedHashMap<>();
    private final Set<String> holds = new LinkedHashSet<>();
    private final Set<String> queries = new LinkedHashSet<>();
    private final Needs needs;

    ModelScript(Map<Value, Value> prompts, Needs needs) {
        this.needs = needs;
        prompts.forEach((prompt, list) ->
                replies.put(prompt, list.oneOrMore().stream().map(this::parts).toList()));
    }

    private List<Part> parts(Value reply) {
        Value.Fields fields = reply.fields(KEYS);
        return KEYS.stream()
                .flatMap(key -> fields.optional(key).map(value -> part(key, value, fields)).stream())
                .toList();
    }

    private Part part(String key, Value value, Value.Fields fields) {
        return switch (key) {
            case "say", "thenSay" -> {
                String[] pieces = texts(value).toArray(String[]::new);
                yield (reply, performance) -> reply.text(pieces);
            }
            case "hold" -> {
                String name = newHold(value);
                yield (reply, performance) -> reply.hold(performance.hold(name));
            }
            case "lookup", "thenLookup" -> calls(TestTool.LOOKUP, Feature.TOOLS, value);
            case "transfer" -> calls(TestTool.TRANSFER, Feature.APPROVALS, value);
            case "ask" -> calls(TestTool.ASK_USER, Feature.QUESTIONS, value);
            case "holdTool" -> {
                String name = newHold(value);
                String query = texts(fields.required("lookup")).get(0);
                yield effect(performance -> performance.tools().hold(query, performance.hold(name)));
            }
            case "holdTransfer" -> {
                String name = newHold(value);
                List<String> all = texts(fields.required("transfer"));
                yield effect(performance -> performance.tools().hold(all.get(all.size() - 1), performance.hold(name)));
            }
            case "shape" -> {
                StreamShape shape = value.choice(List.of(StreamShape.values()));
                yield (reply, performance) -> reply.shaped(shape);
            }
            case "callIds" -> {
                boolean reused = value.choice(List.of("unique", "reused")).equals("reused");
                yield (reply, performance) -> reused ? reply.numberingCalls() : reply;
            }
            case "toolFails" -> {
                String query = value.choice(texts(fields.required("lookup")));
                yield effect(performance -> performance.tools().fail(query));
            }
            case "cutOff" -> {
                FinishReason reason = value.choice(List.of(FinishReason.LENGTH, FinishReason.CONTENT_FILTER));
                yield (reply, performance) -> reply.cutOff(reason);
            }
            default -> {
                ModelFailure failure = value.choice(List.of(ModelFailure.values()));
                yield (reply, performance) -> reply.failForGood(failure);
            }
        };
    }

    private static Part effect(Consumer<Performance> effect) {
        return (reply, performance) -> {
            effect.accept(performance);
            return reply;
        };
    }

    private Part calls(TestTool tool, Feature feature, Value value) {
        needs.add(feature);
        List<String> asked = texts(value);
        if (tool != TestTool.ASK_USER) {
            queries.addAll(asked);
        }
        return (reply, performance) -> {
            Reply calling = reply;
            for (String query : asked) {
                calling = calling.call(tool, query);
            }
            return calling;
        };
    }

    private static List<String> texts(Value value) {
        return value.oneOrMore().stream().map(Value::text).toList();
    }

    private String newHold(Value name) {
        if (!holds.add(name.text())) {
            throw name.mistake("the hold " + Show.text(name.text()) + " is there twice.");
        }
        return name.text();
    }

    /** The name of a hold that the model has. */
    String hold(Value name) {
        return name.among(holds, "no reply has a hold named ");
    }

    /** The query of a tool call that the model makes, so that a typo cannot pass as "ran 0 times". */
    String query(Value query) {
        return query.among(queries, "no reply calls a tool with ");
    }

    void requireAllSent(Set<String> sent) {
        replies.keySet().forEach(prompt -> prompt.among(sent, "no step sends the prompt "));
    }

    void load(Performance performance) {
        replies.forEach((prompt, steps) -> performance
                .probe()
                .model()
                .on(
                        prompt.text(),
                        steps.stream().map(parts -> build(parts, performance)).toArray(Reply[]::new)));
    }

    private static Reply build(List<Part> parts, Performance performance) {
        Reply reply = Reply.reply();
        for (Part part : parts) {
            reply = part.apply(reply, performance);
        }
        return reply;
    }
}
