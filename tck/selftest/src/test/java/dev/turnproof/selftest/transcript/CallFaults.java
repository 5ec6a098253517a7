package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.internal.transcript.probe.SampleEntries;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Stores of which one call does the wrong thing, even with a single caller. */
final class CallFaults {
    private CallFaults() {}

    static List<Defect> all() {
        return Stream.of(writes(), reads()).flatMap(List::stream).toList();
    }

    private static List<Defect> writes() {
        return List.of(
                Defect.of("HIST-303", "a save writes only the new tail", "is \"m1\", not \"m2\"", s -> new Sound(s) {
                    @Override
                    public void save(Key key, List<Entry> entries) {
                        append(key, entries.stream().skip(load(key).size()).toList());
                    }
                }),
                Defect.of("HIST-303", "an empty save is skipped", "not 0", s -> new Sound(s) {
                    @Override
                    public void save(Key key, List<Entry> entries) {
                        super.save(key, entries.isEmpty() ? load(key) : entries);
                    }
                }),
                Defect.of("HIST-304", "an append replaces", "is missing", s -> new Sound(s) {
                    @Override
                    List<Entry> plus(List<Entry> held, List<Entry> more) {
                        return more;
                    }
                }),
                Defect.of("HIST-306", "delete relies on a cascade", "is surplus", s -> new Sound(s) {
                            @Override
                            public void delete(Key key) {
                                change(key, row -> new Row(key, false, row.version(), row.entries(), List.of()));
                            }
                        })
                        .from("google/adk-python#2752"),
                Defect.of("HIST-307", "delete expects a row", "No value present", s -> new Sound(s) {
                            @Override
                            public void delete(Key key) {
                                if (!get(key).exists()) {
                                    throw new NoSuchElementException("No value present");
                                }
                                super.delete(key);
                            }
                        })
                        .on(Shape.PLAIN),
                Defect.of("HIST-310", "a retry doubles", "is surplus", s -> new Sound(s) {
                            @Override
                            List<Entry> plus(List<Entry> held, List<Entry> more) {
                                return SampleEntries.join(held, more);
                            }
                        })
                        .from("spring-ai-community/spring-ai-session#40"),
                Defect.of("HIST-311", "an append after a save lands first", "out of order", s -> new Sound(s) {
                    private final Set<Key> saved = ConcurrentHashMap.newKeySet();

                    @Override
                    public void save(Key key, List<Entry> entries) {
                        saved.add(key);
                        super.save(key, entries);
                    }

                    @Override
                    public void append(Key key, List<Entry> entries) {
                        super.save(key, saved.contains(key) ? plus(entries, load(key)) : plus(load(key), entries));
                    }
                }),
                Defect.of("HIST-329", "the window cuts by count", "whose call is gone", s -> new Sound(s) {
                            @Override
                            List<Entry> window(List<Entry> all) {
                                return all.subList(Math.max(0, all.size() - Traits.SMALLEST_WINDOW), all.size());
                            }
                        })
                        .from("spring-projects/spring-ai#5940")
                        .on(Shape.WINDOW),
                Defect.of("HIST-359", "a replace deletes first and then fails", "has 0 items", s -> new Sound(s) {
                            @Override
                            public void save(Key key, List<Entry> entries) {
                                super.save(key, List.of());
                                if (entries.toString().contains("\0")) {
                                    throw new IllegalArgumentException("cannot be serialized");
                                }
                                super.save(key, entries);
                            }
                        })
                        .from("spring-projects/spring-ai#6798"),
                Defect.of("HIST-362", "an encoding error is only logged", "is missing", s -> new Sound(s) {
                            @Override
                            void put(Row row) {
                                if (StandardCharsets.UTF_8
                                        .newEncoder()
                                        .canEncode(row.entries().toString())) {
                                    super.put(row);
                                }
                            }
                        })
                        .from("NousResearch/hermes-agent#67379"));
    }

    private static List<Defect> reads() {
        return List.of(
                Defect.of("HIST-302", "an unknown id throws", "no such transcript", s -> new Sound(s) {
                    @Override
                    public List<Entry> load(Key key) {
                        return writable(get(key)).entries();
                    }
                }),
                Defect.of(
                                "HIST-308",
                                "a load hands out its own list",
                                "has 0 items",
                                s -> new Sharing(s, ArrayList::new))
                        .from("google/adk-python#7105"),
                Defect.of(
                        "HIST-309",
                        "a save keeps the caller's list",
                        "has 0 items",
                        s -> new Sharing(s, given -> given)),
                Defect.of("HIST-325", "the limit takes the oldest", "[user \"m1\", ", s -> new Sound(s) {
                            @Override
                            public List<Entry> latest(Key key, int count) {
                                return load(key).stream().limit(count).toList();
                            }
                        })
                        .from("mastra-ai/mastra#10543"),
                Defect.of("HIST-326", "zero means no limit", "is surplus", s -> new Sound(s) {
                            @Override
                            public List<Entry> latest(Key key, int count) {
                                return count == 0 ? load(key) : super.latest(key, count);
                            }
                        })
                        .from("google/adk-python#5965"),
                Defect.of("HIST-327", "the cursor is a time", "has 2 items, not 3", s -> new Sound(s) {
                            @Override
                            public List<Entry> loadInPages(Key key, int pageSize) {
                                List<Entry> first =
                                        load(key).stream().limit(pageSize).toList();
                                Instant cursor = first.get(first.size() - 1).time();
                                return SampleEntries.join(
                                        first,
                                        load(key).stream()
                                                .filter(entry -> entry.time().isAfter(cursor))
                                                .toList());
                            }
                        })
                        .from("elizaOS/eliza#28753"),
                Defect.of("CAT-301", "a read leaves an entry in the list", "is surplus", s -> new Sound(s) {
                    @Override
                    public List<Entry> load(Key key) {
                        create(key);
                        return super.load(key);
                    }
                }),
                Defect.of("CAT-302", "a list stops at 20", "is missing", s -> new Sound(s) {
                    @Override
                    Stream<Row> rows() {
                        return super.rows().limit(20);
                    }
                }));
    }

    private static final class Sharing extends Sound {
        private final Map<Key, List<Entry>> lists = new ConcurrentHashMap<>();
        private final Map<Key, Long> versions = new ConcurrentHashMap<>();
        private final UnaryOperator<List<Entry>> keep;

        Sharing(Setting setting, UnaryOperator<List<Entry>> keep) {
            super(setting);
            this.keep = keep;
        }

        @Override
        public void save(Key key, List<Entry> entries) {
            super.save(key, entries);
            lists.put(key, keep.apply(entries));
            versions.put(key, version(key));
        }

        @Override
        public List<Entry> load(Key key) {
            return Objects.equals(versions.get(key), version(key)) ? lists.get(key) : super.load(key);
        }
    }
}
