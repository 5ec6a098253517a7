package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stores that change what is in a message, or the order of messages. */
final class ContentFaults {
    private ContentFaults() {}

    static List<Defect> all() {
        return Stream.of(order(), kinds(), texts()).flatMap(List::stream).toList();
    }

    private static List<Defect> order() {
        return List.of(
                lists(
                                "HIST-301",
                                "newest first",
                                "out of order",
                                all -> IntStream.range(0, all.size())
                                        .mapToObj(i -> all.get(all.size() - 1 - i))
                                        .toList())
                        .from("spring-projects/spring-ai#5330"),
                lists("HIST-305", "equal messages merge", "is missing", all -> {
                    var seen = new HashSet<Message>();
                    return all.stream()
                            .filter(entry -> seen.add(entry.message()))
                            .toList();
                }),
                lists(
                        "HIST-320",
                        "positions sort as text",
                        "out of order",
                        all -> IntStream.range(0, all.size())
                                .mapToObj(String::valueOf)
                                .sorted()
                                .map(Integer::valueOf)
                                .map(all::get)
                                .toList()),
                sorted("HIST-321", "order by message id", Comparator.comparing(Entry::id)),
                entries(
                        "HIST-321",
                        "message ids are replaced",
                        ".id is \"row-",
                        entry -> entry.withId("row-" + entry.id().hashCode())),
                entries(
                        "HIST-322",
                        "times cut to seconds",
                        ".time is",
                        entry -> entry.withTime(entry.time().truncatedTo(ChronoUnit.SECONDS))),
                sorted(
                                "HIST-323",
                                "ties broken by id",
                                Comparator.comparing(Entry::time).thenComparing(Entry::id))
                        .from(
                                "spring-projects/spring-ai#4739",
                                "openai/openai-agents-python#1900",
                                "langgraph4j/langgraph4j#347"),
                sorted("HIST-324", "order by time", Comparator.comparing(Entry::time)),
                lists(
                        "HIST-328",
                        "a load stops at 100 messages",
                        "has 100 items",
                        all -> all.stream().limit(100).toList()));
    }

    private static List<Defect> kinds() {
        return List.of(
                messages(
                        "HIST-340",
                        "system becomes user",
                        "role is \"user\"",
                        m -> m.role() == Role.SYSTEM ? Message.user(m.text()) : m),
                calls("HIST-341", "tool calls dropped", "toolCalls is missing", calls -> List.of())
                        .from("spring-projects/spring-ai#3342"),
                Defect.of("HIST-341", "a tool message cannot be read", "unsupported message type", s -> new Sound(s) {
                    @Override
                    public List<Entry> load(Key key) {
                        List<Entry> all = super.load(key);
                        if (all.stream().anyMatch(entry -> entry.message().role() == Role.TOOL)) {
                            throw new IllegalStateException("unsupported message type");
                        }
                        return all;
                    }
                }),
                Defect.of(
                                "HIST-312",
                                "a long transcript is cached and its tool results are not stored",
                                "is missing",
                                s -> new Sound(s) {
                                    private final Map<Key, Row> cache = new ConcurrentHashMap<>();

                                    @Override
                                    Row get(Key key) {
                                        Row stored = super.get(key);
                                        Row cached = cache.get(key);
                                        return cached != null && cached.version() == stored.version() ? cached : stored;
                                    }

                                    @Override
                                    void put(Row row) {
                                        cache.put(row.key(), row);
                                        super.put(
                                                row.entries().size() < 12
                                                        ? row
                                                        : row.holding(row.entries().stream()
                                                                        .filter(entry -> entry.message()
                                                                                        .role()
                                                                                != Role.TOOL)
                                                                        .toList())
                                                                .at(row.version()));
                                    }
                                })
                        .on(Shape.PLAIN),
                messages(
                                "HIST-341",
                                "tool result is an empty row",
                                "[tool \"\"]",
                                m -> m.role() == Role.TOOL
                                        ? new Message(Role.TOOL, "", List.of(), null, null, m.metadata())
                                        : m)
                        .from("spring-projects/spring-ai#5013"),
                calls(
                        "HIST-342",
                        "room for one call",
                        "has 1 item, not 2",
                        calls -> calls.stream().limit(1).toList()),
                lists("HIST-343", "call id is a key", "is missing", all -> {
                    var seen = new HashSet<String>();
                    return all.stream()
                            .filter(entry -> entry.message().toolCallId() == null
                                    || seen.add(entry.message().toolCallId()))
                            .toList();
                }),
                calls(
                                "HIST-344",
                                "arguments pass through a double",
                                "9007199254740992",
                                calls -> calls.stream()
                                        .map(call -> new ToolCall(
                                                call.id(),
                                                call.name(),
                                                Pattern.compile("\\d+")
                                                        .matcher(call.arguments())
                                                        .replaceAll(digits -> String.valueOf(
                                                                (long) Double.parseDouble(digits.group())))))
                                        .toList())
                        .from("earendil-works/pi#8943"),
                messages("HIST-345", "metadata dropped", "metadata is missing", m -> m.withMetadata(JsonObject.EMPTY))
                        .from("openclaw/openclaw#43691"),
                messages(
                        "HIST-346",
                        "metadata flattened",
                        "metadata.usage is",
                        m -> m.metadata().has("usage")
                                ? m.withMetadata(m.metadata()
                                        .with("usage", m.metadata().get("usage").toString()))
                                : m));
    }

    private static List<Defect> texts() {
        return List.of(
                lists(
                        "HIST-350",
                        "empty messages skipped",
                        "is missing",
                        all -> all.stream()
                                .filter(entry -> !entry.message().equals(Message.user("")))
                                .toList()),
                text("HIST-351", "text trimmed", "text is \"\"", String::strip),
                text("HIST-352", "line ends normalised", "not \"\\r\\n\"", text -> text.replace("\r\n", "\n")),
                text(
                        "HIST-353",
                        "Latin-1 column",
                        "?",
                        text -> new String(text.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1)),
                text(
                                "HIST-354",
                                "three-byte UTF-8",
                                "text is \"?\"",
                                text -> text.replaceAll("[\\x{10000}-\\x{10ffff}]", "?"))
                        .from("spring-ai-alibaba/DataAgent#568"),
                messages(
                        "HIST-354",
                        "emoji lost in tool results only",
                        "tool \"?\"",
                        m -> m.role() == Role.TOOL
                                ? withText(m, m.text().replaceAll("[\\x{10000}-\\x{10ffff}]", "?"))
                                : m),
                text("HIST-355", "text normalised", "\\u0301", text -> Normalizer.normalize(text, Normalizer.Form.NFC)),
                text("HIST-356", "byte order mark stripped", "\\ufeff", text -> text.replace("\ufeff", "")),
                text("HIST-357", "backslashes eaten", "not \"\\\\\"", text -> text.replace("\\", "")),
                text(
                                "HIST-358",
                                "JSON text parsed",
                                ":1}\", not",
                                text -> text.startsWith("{") ? Json.parse(text).toString() : text)
                        .from("mastra-ai/mastra#5482"),
                text("HIST-359", "NUL stripped", "\\u0000", text -> text.replace("\0", ""))
                        .from("langchain-ai/langgraph#1878"),
                text("HIST-360", "NUL refused", "too awkward", refusing(text -> text.contains("\0"))),
                text(
                        "HIST-361",
                        "surrogate replaced",
                        "text is \"?\"",
                        text -> new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8)),
                text(
                                "HIST-363",
                                "text cut at 65,535",
                                "is cut to 65,535",
                                text -> text.substring(0, Math.min(text.length(), 65_535)))
                        .from("google/adk-python#2883"),
                text("HIST-364", "writeUTF", "too awkward", refusing(text -> text.length() > 65_535))
                        .from("langgraph4j/langgraph4j#183"),
                text(
                        "HIST-365",
                        "private and unassigned characters dropped",
                        "text",
                        text -> text.replaceAll("[\\x{30000}-\\x{10fff0}]", "")));
    }

    private static UnaryOperator<String> refusing(Predicate<String> awkward) {
        return text -> {
            if (awkward.test(text)) {
                throw new IllegalArgumentException("too awkward");
            }
            return text;
        };
    }

    private static Defect sorted(String rule, String name, Comparator<Entry> order) {
        return lists(
                rule, name, "out of order", all -> all.stream().sorted(order).toList());
    }

    private static Defect text(String rule, String name, String evidence, UnaryOperator<String> change) {
        return messages(rule, name, evidence, m -> withText(m, change.apply(m.text())));
    }

    private static Message withText(Message m, String text) {
        return new Message(m.role(), text, m.toolCalls(), m.toolCallId(), m.toolName(), m.metadata());
    }

    private static Defect calls(String rule, String name, String evidence, UnaryOperator<List<ToolCall>> change) {
        return messages(
                rule,
                name,
                evidence,
                m -> new Message(
                        m.role(), m.text(), change.apply(m.toolCalls()), m.toolCallId(), m.toolName(), m.metadata()));
    }

    private static Defect messages(String rule, String name, String evidence, UnaryOperator<Message> change) {
        return entries(
                rule, name, evidence, entry -> new Entry(change.apply(entry.message()), entry.id(), entry.time()));
    }

    private static Defect entries(String rule, String name, String evidence, UnaryOperator<Entry> change) {
        return lists(rule, name, evidence, all -> all.stream().map(change).toList());
    }

    private static Defect lists(String rule, String name, String evidence, UnaryOperator<List<Entry>> change) {
        return Defect.of(rule, name, evidence, setting -> new Sound(setting) {
            @Override
            void put(Row row) {
                super.put(new Row(row.key(), row.exists(), row.version(), change.apply(row.entries()), row.archive()));
            }
        });
    }
}
