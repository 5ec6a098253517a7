package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonNumber;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.ObjectIds;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.stream.Stream;

/** Stores that go wrong over a framework's sessions and their state. */
final class SessionFaults {
    private SessionFaults() {}

    static List<Defect> all() {
        Defect torn =
                Defect.of("DUR-311", "a message and its change are two writes", "(messages)", s -> new Stateful(s) {
                    @Override
                    public Handle hold(Key key) {
                        return entry -> {
                            append(key, List.of(entry));
                            pause();
                            pause();
                            apply(key, entry.message().metadata());
                        };
                    }
                });
        return Stream.concat(
                        Stream.concat(sessions(), state()).map(defect -> defect.on(Shape.FRAMEWORK)),
                        Stream.of(torn.on(Shape.DURABLE_FRAMEWORK)))
                .toList();
    }

    private static Stream<Defect> sessions() {
        return Stream.of(
                Defect.of("SCOPE-311", "an id is keyed by its hash code", "(Long)", s -> new Stateful(s) {
                    @Override
                    String name(Key key) {
                        return ObjectIds.toObject(key.id()) instanceof Long id ? "" + id.hashCode() : super.name(key);
                    }
                }),
                Defect.of("HIST-315", "a deleted session is found empty", "expected: nothing", s -> new Stateful(s) {
                    @Override
                    public boolean exists(Key key) {
                        return get(key).version() > 0;
                    }
                }),
                Defect.of("HIST-316", "an empty id is used as it is", "for the store to choose", s -> new Stateful(s) {
                    @Override
                    public String createUnnamed(List<String> scope, String noId) {
                        if (noId == null) {
                            return super.createUnnamed(scope, null);
                        }
                        create(new Key(scope, noId));
                        return noId;
                    }
                }),
                Defect.of("HIST-317", "a partial event is stored", "as partial", s -> new Stateful(s) {
                    @Override
                    public Copy appendToCopy(Key key, Entry entry, boolean partial) {
                        append(key, partial ? List.of(entry) : List.of());
                        return super.appendToCopy(key, entry, partial);
                    }
                }),
                Defect.of("REV-310", "an append stores a trimmed copy", "last 2 only", s -> new Stateful(s) {
                    @Override
                    public Handle hold(Key key, int count) {
                        List<Entry> copy = latest(key, count);
                        return entry -> save(key, plus(copy, List.of(entry)));
                    }
                }));
    }

    private static Stream<Defect> state() {
        return Stream.of(
                Defect.of("HIST-372", "a long in a state passes through a double", "E+1", s -> new Stateful(s) {
                    @Override
                    void set(Key key, String name, Json value) {
                        super.set(
                                key,
                                name,
                                value instanceof JsonNumber number
                                        ? Values.shortest(number.value().doubleValue())
                                        : value);
                    }
                }),
                Defect.of("HIST-372", "a change beside reasoning is not applied", "carrier", s -> new Stateful(s) {
                    @Override
                    void apply(Key key, JsonObject change) {
                        super.apply(key, change.has(FrameworkModel.KEY) ? JsonObject.EMPTY : change);
                    }
                }),
                Defect.of(
                        "REV-312",
                        "an append stores the state of its copy",
                        "state.city is missing",
                        s -> new Stateful(s) {
                            @Override
                            public Handle hold(Key key) {
                                JsonObject copy = values(name(key));
                                return entry -> {
                                    states.put(name(key), copy.toString());
                                    super.hold(key).append(entry);
                                };
                            }
                        }),
                Defect.of("HIST-370", "temporary state is stored", "should not be there", s -> new Stateful(s) {
                    @Override
                    boolean isTemporary(String name) {
                        return false;
                    }
                }),
                Defect.of(
                        "HIST-371",
                        "a removal reaches only the session's own state",
                        "should not be there",
                        s -> new Stateful(s) {
                            @Override
                            void set(Key key, String name, Json value) {
                                if (value != JsonLiteral.NULL || !name.matches("(app|user):.*")) {
                                    super.set(key, name, value);
                                }
                            }
                        }),
                Defect.of("HIST-372", "a prefix is matched without its colon", "is missing", s -> new Stateful(s) {
                    @Override
                    boolean isTemporary(String name) {
                        return name.startsWith("temp");
                    }
                }),
                Defect.of("HIST-372", "a trimmed read has no state", "last 2 only", s -> new Stateful(s) {
                    @Override
                    public JsonObject state(Key key, int count) {
                        return count == Demand.FEW ? JsonObject.EMPTY : super.state(key, count);
                    }
                }),
                Defect.of(
                        "HIST-373",
                        "a new session lacks shared state",
                        "look at the caller's session",
                        s -> new Stateful(s) {
                            @Override
                            public JsonObject create(Key key, JsonObject state) {
                                super.create(key, state);
                                return state;
                            }
                        }),
                Defect.of("HIST-374", "a partial event changes the state", "as partial", s -> new Stateful(s) {
                    @Override
                    public Copy appendToCopy(Key key, Entry entry, boolean partial) {
                        apply(key, entry.message().metadata());
                        return super.appendToCopy(key, entry, partial);
                    }
                }),
                Defect.of("HIST-375", "a first state is not shared", "is missing", s -> new Stateful(s) {
                    @Override
                    public JsonObject create(Key key, JsonObject state) {
                        create(key);
                        states.put(name(key), state.toString());
                        return state(key, 0);
                    }
                }),
                Defect.of("SCOPE-327", "user state is keyed by app alone", "state[\"user:", s -> new Stateful(s) {
                    @Override
                    String owner(Key key, String name) {
                        return super.owner(key, name.replace("user:", "app:"));
                    }
                }),
                Defect.of(
                        "SCOPE-328",
                        "user state is keyed by app and user joined",
                        "state[\"user:",
                        s -> new Stateful(s) {
                            @Override
                            String owner(Key key, String name) {
                                return name.startsWith("user:")
                                        ? String.join(":", key.scope())
                                        : super.owner(key, name);
                            }
                        }),
                Defect.of(
                        "REV-311", "an append writes back the shared state of its copy", "Oslo", s -> new Stateful(s) {
                            @Override
                            public Handle hold(Key key) {
                                JsonObject copy = state(key, 0);
                                return entry -> {
                                    apply(key, copy);
                                    super.hold(key).append(entry);
                                };
                            }
                        }),
                Defect.of("REV-327", "shared state is written back without a lock", "impossible", s -> new Stateful(s) {
                    @Override
                    void apply(Key key, JsonObject change) {
                        change.fields().forEach((name, value) -> set(key, name, value));
                    }

                    @Override
                    JsonObject values(String owner) {
                        JsonObject read = super.values(owner);
                        pause();
                        return read;
                    }
                }));
    }
}
