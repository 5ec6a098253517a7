package dev.turnproof.tck.internal.transcript.kind;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Reduction;
import dev.turnproof.tck.internal.explorer.shrink.TextShrinker;
import dev.turnproof.tck.internal.explorer.shrink.ValueShrinker;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.transcript.Entry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Brings each message of a failing case as near to a user's short text as it can. Equal messages change together. */
final class PlainMessages {
    private final Experiments<TranscriptCall> experiments;
    private Message current = Message.user("");

    PlainMessages(Experiments<TranscriptCall> experiments) {
        this.experiments = experiments;
    }

    void makePlain() {
        List<String> ids = entries().map(Entry::id).distinct().toList();
        List<Message> messages = entries().map(Entry::message).distinct().toList();
        // Messages that share an id must stay apart.
        List<Entry> all = entries()
                .map(entry -> new Entry(entry.message(), entry.id(), null))
                .distinct()
                .toList();
        var numbers = new HashMap<Entry, Integer>();
        all.forEach(entry -> numbers.put(entry, numbers.size() + 1));
        if (experiments.keep(call -> call.withEach(entry ->
                entry.withMessage(Message.user("m" + numbers.get(new Entry(entry.message(), entry.id(), null))))))) {
            return;
        }
        int before = experiments.needCount();
        for (int i = 0; i < messages.size() && experiments.hasTime(); i++) {
            current = messages.get(i);
            makePlain("n" + (i + 1));
        }
        if (experiments.needCount() == before && experiments.hasTime()) {
            experiments.need(
                    new Need(Need.Sort.VALUE, messages.size() < ids.size() ? "equal messages" : "particular messages"));
        }
    }

    private void makePlain(String plainText) {
        if (keep(Message.user(plainText))) {
            return;
        }
        plainParts();
        plainMetadata();
        plainCalls();
        if (current.metadata().fields().isEmpty() && !keep(Message.user(current.text()))) {
            String kind = current.role() == Role.ASSISTANT ? "an assistant's message" : "a system message";
            boolean tool = current.role() == Role.TOOL || !current.toolCalls().isEmpty();
            experiments.need(new Need(Need.Sort.VALUE, tool ? "a tool message" : kind));
        }
        if (!keep(saying(plainText))) {
            new TextShrinker(experiments).shrink(current.text(), text -> keep(saying(text)));
        }
    }

    private void plainParts() {
        Reduction.fewest(
                List.copyOf(FrameworkModel.partsOf(current).fields().entrySet()),
                some -> keep(FrameworkModel.withParts(
                        current,
                        JsonObject.of(
                                some.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))))));
        FrameworkModel.partsOf(current).fields().forEach((name, text) -> {
            experiments.need(new Need(Need.Sort.VALUE, "the part " + Show.text(name)));
            new TextShrinker(experiments)
                    .shrink(
                            text.asString(),
                            other -> keep(FrameworkModel.withParts(
                                    current, FrameworkModel.partsOf(current).with(name, other))));
        });
    }

    private void plainMetadata() {
        for (var field : current.metadata().without(FrameworkModel.KEY).fields().entrySet()) {
            String name = field.getKey();
            if (!keep(current.withMetadata(current.metadata().without(name)))) {
                experiments.need(new Need(Need.Sort.VALUE, "metadata on a message"));
                new ValueShrinker(experiments)
                        .shrink(
                                field.getValue(),
                                value -> keep(
                                        current.withMetadata(current.metadata().with(name, value))));
            }
        }
    }

    private void plainCalls() {
        Reduction.fewest(current.toolCalls(), some -> keep(calling(some)));
        if (current.toolCalls().size() > 1) {
            experiments.need(new Need(Need.Sort.VALUE, "several tool calls in one message"));
        }
        for (ToolCall call : current.toolCalls()) {
            List<ToolCall> others = current.toolCalls();
            Predicate<String> keepArguments = arguments -> keep(calling(others.stream()
                    .map(other -> other.equals(call) ? new ToolCall(call.id(), call.name(), arguments) : other)
                    .toList()));
            Function<String, String> query =
                    text -> JsonObject.EMPTY.with("q", text).toString();
            if (keepArguments.test(query.apply(TextShrinker.PLAIN))) {
                continue;
            }
            if (call.arguments().startsWith("{\"q\":")) {
                new TextShrinker(experiments)
                        .shrink(
                                JsonObject.parse(call.arguments()).string("q"),
                                text -> keepArguments.test(query.apply(text)));
            } else {
                experiments.need(new Need(
                        Need.Sort.VALUE,
                        "particular tool arguments",
                        "the tool arguments " + Show.text(call.arguments())));
            }
        }
    }

    private boolean keep(Message other) {
        Message old = current;
        boolean kept = experiments.keep(
                call -> call.withEach(entry -> entry.message().equals(old) ? entry.withMessage(other) : entry));
        current = kept ? other : old;
        return kept;
    }

    private Message saying(String text) {
        return new Message(
                current.role(),
                text,
                current.toolCalls(),
                current.toolCallId(),
                current.toolName(),
                current.metadata());
    }

    private Message calling(List<ToolCall> calls) {
        return Message.assistant(current.text(), calls).withMetadata(current.metadata());
    }

    private Stream<Entry> entries() {
        return experiments.calls().stream().flatMap(call -> call.entries().stream());
    }
}
