package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Stores that confuse keys, or let one scope reach another's. */
final class KeyFaults {
    private static final String WRONG = "is surplus";

    private KeyFaults() {}

    static List<Defect> all() {
        return Stream.of(ids(), scopes()).flatMap(List::stream).toList();
    }

    private static List<Defect> ids() {
        return List.of(
                id("SCOPE-301", "the id is ignored", WRONG, id -> "one"),
                id("SCOPE-302", "ids ignore case", "-ACME", id -> id.toLowerCase(Locale.ROOT))
                        .from("agentscope-ai/agentscope-java#3217"),
                id("SCOPE-303", "ids ignore trailing spaces", " \"", String::stripTrailing),
                id("SCOPE-304", "ids are normalised", "\\u0301", id -> Normalizer.normalize(id, Normalizer.Form.NFC)),
                Defect.of("SCOPE-305", "delete takes the id as a prefix", "is missing", s -> new Sound(s) {
                    @Override
                    public void delete(Key key) {
                        rows().map(Row::key)
                                .filter(other -> other.id().startsWith(key.id()))
                                .forEach(super::delete);
                    }
                }),
                Defect.of("SCOPE-305", "load takes the id as a LIKE pattern", "is surplus", s -> new Sound(s) {
                            @Override
                            public List<Entry> load(Key key) {
                                String like = "\\Q" + key.id().replace("_", "\\E.\\Q") + "\\E";
                                return rows().filter(row -> row.key().id().matches(like))
                                        .flatMap(row -> row.entries().stream())
                                        .toList();
                            }
                        })
                        .from("langchain-ai/langgraph#8300"),
                id("SCOPE-306", "slashes are cleaned away", WRONG, id -> id.replace('/', '_')),
                Defect.of("SCOPE-306", "the id is a path", "outside its directory", s -> new Sound(s) {
                            @Override
                            public void create(Key key) {
                                Shelf.io(() -> key.id().startsWith("../")
                                        && s.directory()
                                                .resolve(key.id())
                                                .toFile()
                                                .createNewFile());
                                super.create(key);
                            }
                        })
                        .from("NousResearch/hermes-agent#54852"),
                id("SCOPE-307", "the key is the id's hash code", "BB", id -> String.valueOf(id.hashCode())),
                id(
                        "SCOPE-308",
                        "ids are cut at 64 characters",
                        WRONG,
                        id -> id.substring(0, Math.min(64, id.length()))),
                id(
                        "SCOPE-309",
                        "ids over 36 characters are refused",
                        "out of bounds",
                        id -> id.substring(0, Objects.checkIndex(id.length(), 37))),
                Defect.of("SCOPE-310", "message ids are global", "duplicate key", s -> new Sound(s) {
                            @Override
                            public void save(Key key, List<Entry> entries) {
                                if (rows().flatMap(row -> row.entries().stream())
                                        .anyMatch(held ->
                                                held.id().equals(entries.get(0).id()))) {
                                    throw new IllegalStateException("duplicate key");
                                }
                                super.save(key, entries);
                            }
                        })
                        .from("pingdotgg/t3code#882"));
    }

    private static List<Defect> scopes() {
        return List.of(
                Defect.of("SCOPE-320", "load lacks the user", "user2", s -> new Sound(s) {
                            @Override
                            public List<Entry> load(Key key) {
                                return ofAnyUser(this, key)
                                        .flatMap(row -> row.entries().stream())
                                        .toList();
                            }
                        })
                        .from("google/adk-python#1641"),
                Defect.of("SCOPE-321", "delete lacks the user", "is missing", s -> new Sound(s) {
                            @Override
                            public void delete(Key key) {
                                ofAnyUser(this, key).map(Row::key).forEach(super::delete);
                            }
                        })
                        .from("google/adk-js#492"),
                Defect.of("SCOPE-322", "one kind of write lacks the owner check", WRONG, s -> new Sound(s) {
                            @Override
                            public void append(Key key, List<Entry> entries) {
                                writable(get(key));
                                ofAnyUser(this, key).forEach(row -> super.append(row.key(), entries));
                            }
                        })
                        .from("agno-agi/agno#9935"),
                Defect.of("SCOPE-322", "an owner guard drops the write in silence", "is missing", s -> new Sound(s) {
                            @Override
                            void put(Row row) {
                                if (ofAnyUser(this, row.key())
                                        .allMatch(held -> held.key().equals(row.key()))) {
                                    super.put(row);
                                }
                            }

                            @Override
                            Row writable(Row row) {
                                return row;
                            }
                        })
                        .from("agno-agi/agno#7986"),
                Defect.of("SCOPE-323", "list lacks the scope", "is surplus", s -> new Sound(s) {
                    @Override
                    public List<String> list(List<String> scope) {
                        return rows().map(row -> row.key().id()).toList();
                    }
                }),
                key(
                        "SCOPE-324",
                        "users ignore case",
                        "-ACME",
                        key -> List.of(key.scope().get(0), key.scope().get(1).toLowerCase(Locale.ROOT), key.id())
                                .toString()),
                key(
                        "SCOPE-325",
                        "apps are cleaned for a path",
                        WRONG,
                        key -> List.of(
                                        key.scope().get(0).replaceAll("\\W", "_"),
                                        key.scope().get(1),
                                        key.id())
                                .toString()),
                key(
                                "SCOPE-326",
                                "parts are joined with a colon",
                                ":y",
                                key -> String.join(":", key.scope()) + ":" + key.id())
                        .from("NousResearch/hermes-agent#84686"));
    }

    private static Stream<Row> ofAnyUser(Sound store, Key key) {
        return store.rows().filter(row -> row.key().withScope(1, "").equals(key.withScope(1, "")));
    }

    private static Defect id(String rule, String name, String evidence, UnaryOperator<String> stored) {
        return key(
                rule, name, evidence, key -> key.withId(stored.apply(key.id())).toString());
    }

    private static Defect key(String rule, String name, String evidence, Function<Key, String> stored) {
        return Defect.of(rule, name, evidence, s -> new Sound(s) {
            @Override
            String name(Key key) {
                return stored.apply(key);
            }
        });
    }
}
