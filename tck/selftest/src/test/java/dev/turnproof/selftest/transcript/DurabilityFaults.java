package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Stores that go wrong with a second instance, a restart or a kill. */
final class DurabilityFaults {
    private static final Map<Key, Row> CACHE_OF_THE_PROCESS = new ConcurrentHashMap<>();

    private DurabilityFaults() {}

    static List<Defect> all() {
        return List.of(
                Defect.of(
                                "DUR-301",
                                "a cache in each instance",
                                "expected",
                                s -> new Cached(s, new ConcurrentHashMap<>()))
                        .from("langgraph4j/langgraph4j#348"),
                Defect.of("DUR-302", "a cache in a static field", "expected", s -> new Cached(s, CACHE_OF_THE_PROCESS))
                        .on(Shape.DURABLE),
                Defect.of(
                        "DUR-303",
                        "tool results live only in the cache",
                        "is missing",
                        s -> new Cached(s, new ConcurrentHashMap<>()) {
                            @Override
                            void store(Row row) {
                                super.store(row.holding(row.entries().stream()
                                        .filter(entry -> entry.message().role() != Role.TOOL)
                                        .toList()));
                            }
                        }),
                Defect.of(
                        "DUR-304",
                        "a delete reaches only the cache",
                        "is surplus",
                        s -> new Cached(s, new ConcurrentHashMap<>()) {
                            @Override
                            void store(Row row) {
                                if (row.exists()) {
                                    super.store(row);
                                }
                            }
                        }),
                Defect.of("DUR-305", "times are read in the JVM's zone", ".time is", s -> new Sound(s) {
                            @Override
                            public List<Entry> load(Key key) {
                                return super.load(key).stream()
                                        .map(entry -> entry.withTime(entry.time()
                                                .atOffset(ZoneOffset.UTC)
                                                .atZoneSimilarLocal(ZoneId.systemDefault())
                                                .toInstant()))
                                        .toList();
                            }
                        })
                        .from("google/adk-python#1848")
                        .on(Shape.DURABLE),
                Defect.of(
                                "DUR-306",
                                "only a clean close flushes",
                                "the process is killed",
                                s -> new Cached(s, new ConcurrentHashMap<>()) {
                                    @Override
                                    void store(Row row) {}

                                    @Override
                                    public void close() {
                                        cache.values().forEach(super::store);
                                    }
                                })
                        .from("langchain-ai/langgraph#8298")
                        .on(Shape.ALONE),
                Defect.of("DUR-307", "the file is overwritten in place", "the process is killed", s -> new Sound(s) {
                            @Override
                            void put(Row row) {
                                Path file = ((Shelf.OnDisk) shelf).file(name(row.key()));
                                Shelf.io(() -> Files.writeString(file, "{"));
                                Stream.generate(() -> file).limit(30).forEach(unused -> pause());
                                Shelf.io(() -> Files.writeString(file, row.encode()));
                            }
                        })
                        .from("coder/xum#826")
                        .on(Shape.DURABLE),
                Defect.of("DUR-308", "a parse error reads as empty", "went unreported", s -> new Sound(s) {
                            @Override
                            public List<Entry> load(Key key) {
                                try {
                                    return super.load(key);
                                } catch (JsonException e) {
                                    return List.of();
                                }
                            }
                        })
                        .from("earendil-works/pi-chat#25"));
    }

    private static class Cached extends Sound {
        final Map<Key, Row> cache;

        Cached(Setting setting, Map<Key, Row> cache) {
            super(setting);
            this.cache = cache;
        }

        void store(Row row) {
            super.put(row);
        }

        @Override
        Row get(Key key) {
            return cache.computeIfAbsent(key, super::get);
        }

        @Override
        void put(Row row) {
            cache.put(row.key(), row);
            store(row);
        }
    }
}
