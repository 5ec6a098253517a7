package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Stores that go wrong when there are two writers. */
final class WriterFaults {
    private static final String IMPOSSIBLE = "No order of these calls explains";

    private WriterFaults() {}

    static List<Defect> all() {
        return Stream.of(inTurn(), atOnce()).flatMap(List::stream).toList();
    }

    private static List<Defect> inTurn() {
        return List.of(
                Defect.of("REV-301", "an append stores the caller's whole copy", "is missing", WholeCopy::new)
                        .from("agno-agi/agno#7479"),
                Defect.of("REV-302", "an append upserts the caller's copy", "is surplus", WholeCopy::new),
                Defect.of("REV-303", "a copy's token is never renewed", "stale copy", s -> new Sound(s) {
                            @Override
                            public Handle hold(Key key) {
                                long token = version(key);
                                return entry -> {
                                    if (!saveIf(key, plus(load(key), List.of(entry)), token)) {
                                        throw new IllegalStateException("stale copy");
                                    }
                                };
                            }
                        })
                        .from("google/adk-python#5085"),
                Defect.of("REV-304", "create overwrites", "is missing", s -> new Sound(s) {
                    @Override
                    public void create(Key key) {
                        change(key, row -> row.holding(List.of()));
                    }
                }),
                Defect.of("REV-305", "a write creates", "expected: a refusal", s -> new Sound(s) {
                    @Override
                    Row writable(Row row) {
                        return row;
                    }
                }),
                Defect.of("REV-306", "version zero means any", "version 0)", s -> new Sound(s) {
                            @Override
                            boolean isCurrent(Row row, long version) {
                                return version == 0 || super.isCurrent(row, version);
                            }
                        })
                        .from("NEventStore/NEventStore#415"),
                Defect.of("REV-307", "an append leaves the version", "expected: a refusal", s -> new Sound(s) {
                            @Override
                            public void append(Key key, List<Entry> entries) {
                                change(
                                        key,
                                        row -> row.holding(plus(row.entries(), entries))
                                                .at(row.version()));
                            }
                        })
                        .from("openai/openai-agents-python#4679"),
                Defect.of("REV-308", "the version restarts", "expected: a refusal", s -> new Sound(s) {
                    @Override
                    public void delete(Key key) {
                        put(Row.none(key));
                    }
                }),
                Defect.of("REV-309", "delete leaves the archive", "is surplus", s -> new Sound(s) {
                            @Override
                            public void delete(Key key) {
                                change(key, row -> Row.none(key).archiving(row.archive()));
                            }
                        })
                        .from("langchain-ai/langgraphjs#2208"));
    }

    private static List<Defect> atOnce() {
        return List.of(
                Defect.of("REV-320", "first writes deadlock", "deadlock", s -> new Deadlocking(s, key -> "every key"))
                        .from("spring-projects/spring-ai#6655"),
                Defect.of("REV-321", "an append is a load and a save", IMPOSSIBLE, Unlocked::new),
                Defect.of("REV-322", "a save is a delete and inserts", IMPOSSIBLE, TwoStepSave::new),
                Defect.of("REV-323", "the delete is committed before the inserts", IMPOSSIBLE, TwoStepSave::new),
                Defect.of("REV-324", "an append writes back after a delete", "expects: []", Unlocked::new),
                Defect.of("REV-324", "a repairing load undoes a delete", IMPOSSIBLE, s -> new Sound(s) {
                            @Override
                            public List<Entry> load(Key key) {
                                Row row = get(key);
                                pause();
                                if (!get(key).exists()) {
                                    put(row);
                                }
                                return row.entries();
                            }
                        })
                        .from("repoprompt/repoprompt-ce#863")
                        .on(Shape.PLAIN),
                Defect.of(
                                "REV-325",
                                "writers of one transcript deadlock",
                                "deadlock",
                                s -> new Deadlocking(s, key -> key))
                        .on(Shape.PLAIN),
                Defect.of("REV-325", "first appends check, then insert", "duplicate key", s -> new Sound(s) {
                            @Override
                            public void append(Key key, List<Entry> entries) {
                                boolean first = !get(key).exists();
                                pause();
                                change(key, row -> {
                                    if (first && row.exists()) {
                                        throw new IllegalStateException("duplicate key");
                                    }
                                    return row.holding(plus(row.entries(), entries));
                                });
                            }
                        })
                        .from("openai/openai-agents-python#2722")
                        .on(Shape.PLAIN),
                Defect.of("REV-326", "check, then write", IMPOSSIBLE, s -> new Sound(s) {
                    @Override
                    public boolean saveIf(Key key, List<Entry> entries, long version) {
                        boolean current = version(key) == version;
                        pause();
                        if (current) {
                            save(key, entries);
                        }
                        return current;
                    }
                }));
    }

    private static final class WholeCopy extends Sound {
        WholeCopy(Setting setting) {
            super(setting);
        }

        @Override
        public Handle hold(Key key) {
            Row copy = get(key);
            return entry -> put(copy.holding(plus(copy.entries(), List.of(entry))));
        }
    }

    private static final class Unlocked extends Sound {
        Unlocked(Setting setting) {
            super(setting);
        }

        @Override
        public void append(Key key, List<Entry> entries) {
            Row row = writable(get(key));
            pause();
            put(row.holding(plus(row.entries(), entries)));
        }
    }

    private static final class TwoStepSave extends Sound {
        TwoStepSave(Setting setting) {
            super(setting);
        }

        @Override
        public void save(Key key, List<Entry> entries) {
            super.save(key, List.of());
            pause();
            append(key, entries);
        }
    }

    private static final class Deadlocking extends Sound {
        private final Set<Object> busy = ConcurrentHashMap.newKeySet();
        private final Function<Key, Object> lockOf;

        Deadlocking(Setting setting, Function<Key, Object> lockOf) {
            super(setting);
            this.lockOf = lockOf;
        }

        @Override
        void change(Key key, UnaryOperator<Row> change) {
            if (!busy.add(lockOf.apply(key))) {
                throw new IllegalStateException("deadlock");
            }
            pause();
            busy.remove(lockOf.apply(key));
            super.change(key, change);
        }
    }
}
