package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.UnaryOperator;

/** Stores that try to save work or room, or to tidy a conversation. */
final class ShortcutFaults {
    private ShortcutFaults() {}

    static List<Defect> all() {
        return List.of(
                Defect.of(
                                "CAT-303",
                                "an index of ids is written back without a lock",
                                "each transcript of the scope once",
                                s -> new Sound(s) {
                                    private void index(UnaryOperator<JsonObject> change) {
                                        JsonObject ids = JsonObject.parse(
                                                s.states().get("ids").orElse("{}"));
                                        pause();
                                        s.states().put("ids", change.apply(ids).toString());
                                    }

                                    @Override
                                    public void save(Key key, List<Entry> entries) {
                                        super.save(key, entries);
                                        index(ids -> ids.with(key.id(), true));
                                    }

                                    @Override
                                    public void append(Key key, List<Entry> entries) {
                                        super.append(key, entries);
                                        index(ids -> ids.with(key.id(), true));
                                    }

                                    @Override
                                    public void delete(Key key) {
                                        super.delete(key);
                                        index(ids -> ids.without(key.id()));
                                    }

                                    @Override
                                    public List<String> list(List<String> scope) {
                                        return List.copyOf(JsonObject.parse(
                                                        s.states().get("ids").orElse("{}"))
                                                .fields()
                                                .keySet());
                                    }
                                })
                        .on(Shape.PLAIN),
                Defect.of("HIST-313", "a save with the same count and ends is skipped", "expected:", s -> new Sound(s) {
                            @Override
                            public void save(Key key, List<Entry> entries) {
                                if (entries.size() < 3 || !outline(load(key)).equals(outline(entries))) {
                                    super.save(key, entries);
                                }
                            }
                        })
                        .on(Shape.PLAIN),
                Defect.of(
                                "HIST-313",
                                "an instance skips a save that it has made before",
                                "expected:",
                                s -> new Sound(s) {
                                    private final Map<Key, List<Message>> saved = new ConcurrentHashMap<>();

                                    @Override
                                    public void save(Key key, List<Entry> entries) {
                                        List<Message> messages = entries.stream()
                                                .map(Entry::message)
                                                .toList();
                                        if (!messages.equals(saved.put(key, messages))) {
                                            super.save(key, entries);
                                        }
                                    }
                                })
                        .on(Shape.PLAIN),
                Defect.of("HIST-314", "only the newest transcripts are kept", "is missing", s -> new Sound(s) {
                            private final Deque<Key> written = new ConcurrentLinkedDeque<>();

                            @Override
                            public void save(Key key, List<Entry> entries) {
                                super.save(key, entries);
                                written.remove(key);
                                written.add(key);
                                if (written.size() > 25) {
                                    super.delete(written.remove());
                                }
                            }

                            @Override
                            public void delete(Key key) {
                                written.remove(key);
                                super.delete(key);
                            }
                        })
                        .on(Shape.PLAIN),
                Defect.of("HIST-330", "a time is compared in whole seconds", "is surplus", s -> new Sound(s) {
                    @Override
                    public List<Entry> since(Key key, Instant time, int count) {
                        return super.since(key, time.truncatedTo(ChronoUnit.SECONDS), count);
                    }
                }),
                Defect.of("HIST-330", "a count is dropped beside a time", "last 2 only", s -> new Sound(s) {
                    @Override
                    public List<Entry> since(Key key, Instant time, int count) {
                        return super.since(key, time, Integer.MAX_VALUE);
                    }
                }),
                Defect.of("HIST-331", "pages leave out metadata", "metadata is missing", s -> new Sound(s) {
                    @Override
                    public List<Entry> loadInPages(Key key, int pageSize) {
                        return load(key).stream()
                                .map(entry -> entry.withMessage(entry.message().withMetadata(JsonObject.EMPTY)))
                                .toList();
                    }
                }),
                Defect.of("HIST-349", "a call without its result is dropped", "is missing", s -> new Sound(s) {
                            @Override
                            List<Entry> window(List<Entry> all) {
                                return all.isEmpty()
                                                || all.get(all.size() - 1)
                                                        .message()
                                                        .toolCalls()
                                                        .isEmpty()
                                        ? all
                                        : all.subList(0, all.size() - 1);
                            }
                        })
                        .on(Shape.PLAIN),
                Defect.of("HIST-349", "a system message is moved to the front", "out of order", s -> new Sound(s) {
                            @Override
                            List<Entry> window(List<Entry> all) {
                                return all.stream()
                                        .sorted(Comparator.comparing(
                                                entry -> entry.message().role() != Role.SYSTEM))
                                        .toList();
                            }
                        })
                        .on(Shape.PLAIN));
    }

    private static List<?> outline(List<Entry> entries) {
        return entries.isEmpty()
                ? List.of()
                : List.of(
                        entries.size(),
                        entries.get(0).message(),
                        entries.get(entries.size() - 1).message());
    }
}
