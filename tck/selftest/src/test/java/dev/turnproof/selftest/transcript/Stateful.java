package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A correct store whose sessions have a state. Each owner's values are one text on a shelf. */
class Stateful extends Sound implements SessionStates {
    final Shelf states;

    Stateful(Setting setting) {
        super(setting);
        this.states = setting.states();
    }

    String owner(Key key, String name) {
        return name.startsWith("app:")
                ? key.scope().get(0)
                : name.startsWith("user:") ? JsonArray.of(key.scope(), Json::of).toString() : name(key);
    }

    boolean isTemporary(String name) {
        return name.startsWith("temp:");
    }

    JsonObject values(String owner) {
        return JsonObject.parse(states.get(owner).orElse("{}"));
    }

    void set(Key key, String name, Json value) {
        JsonObject held = values(owner(key, name));
        states.put(
                owner(key, name),
                (value == JsonLiteral.NULL || isTemporary(name) ? held.without(name) : held.with(name, value))
                        .toString());
    }

    void apply(Key key, JsonObject change) {
        states.locked(() -> {
            change.without(FrameworkModel.KEY).fields().forEach((name, value) -> set(key, name, value));
            return true;
        });
    }

    @Override
    public JsonObject create(Key key, JsonObject state) {
        create(key);
        apply(key, state);
        return state(key, 0);
    }

    @Override
    public String createUnnamed(List<String> scope, String noId) {
        var key = new Key(scope, UUID.randomUUID().toString());
        create(key);
        return key.id();
    }

    @Override
    public boolean exists(Key key) {
        return get(key).exists();
    }

    @Override
    public Copy appendToCopy(Key key, Entry entry, boolean partial) {
        if (!partial) {
            hold(key).append(entry);
        }
        return new Copy(load(key), state(key, 0));
    }

    @Override
    public Handle hold(Key key) {
        return entry -> {
            append(key, List.of(entry));
            apply(key, entry.message().metadata());
        };
    }

    @Override
    public Handle hold(Key key, int count) {
        return hold(key);
    }

    @Override
    public JsonObject state(Key key, int count) {
        var all = new HashMap<String, Json>();
        Stream.of("app:", "user:", "")
                .forEach(prefix -> all.putAll(values(owner(key, prefix)).fields()));
        return JsonObject.of(all);
    }

    @Override
    public void delete(Key key) {
        super.delete(key);
        states.put(name(key), "{}");
    }

    /** A kill cannot part a message from its change, since the session's own values are taken from its messages. */
    static final class Replaying extends Stateful {
        Replaying(Setting setting) {
            super(setting);
        }

        @Override
        public JsonObject state(Key key, int count) {
            states.locked(() -> {
                load(key)
                        .forEach(entry -> entry.message()
                                .metadata()
                                .without(FrameworkModel.KEY)
                                .fields()
                                .forEach((name, value) -> {
                                    if (!name.contains(":")) {
                                        set(key, name, value);
                                    }
                                }));
                return true;
            });
            return super.state(key, count);
        }
    }
}
