package dev.turnproof.selftest.store;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.Session;
import dev.turnproof.tck.fixture.DeclaredLimits;
import java.util.List;
import java.util.Optional;

/** A correct store that refuses whatever lies outside its limits, whether or not its fixture declares them. */
final class NarrowStore extends SoundStore {
    private final DeclaredLimits limits;

    NarrowStore(DeclaredLimits limits) {
        this.limits = limits;
    }

    @Override
    String scopeKey(String scope) {
        return idKey(scope);
    }

    @Override
    String idKey(String id) {
        require(limits.admitsId(id));
        return id;
    }

    @Override
    JsonObject stored(JsonObject record) {
        require(limits.admitsRecord(record));
        return record;
    }

    @Override
    SoundSessions newSessions() {
        return new LaggingSessions(limits.listLag().dividedBy(20)) {
            @Override
            long save(Session session) {
                Optional.ofNullable(session.summary().workspaceId()).ifPresent(store::idKey);
                require(limits.admitsSession(session));
                return super.save(session);
            }
        };
    }

    @Override
    SoundEvents newEvents() {
        return new SoundEvents() {
            @Override
            void add(String id, String run, List<StoredEvent> events, boolean close) {
                require(limits.admitsRecord(JsonArray.of(events, StoredEvent::json)));
                super.add(id, run, events, close);
            }
        };
    }

    @Override
    SoundArtifacts newArtifacts() {
        return new SoundArtifacts() {
            @Override
            byte[] stored(byte[] content) {
                require(content.length <= limits.artifactBytes());
                return super.stored(content);
            }
        };
    }

    private static void require(boolean admitted) {
        if (!admitted) {
            throw new RejectedException("outside this store's limits");
        }
    }
}
