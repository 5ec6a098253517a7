package dev.turnproof.selftest.store;

import dev.turnproof.api.session.StoredSession;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Keeps each head that it has read. A fault decides when one is dropped. */
class CachedHeads extends SoundSessions {
    final Map<String, StoredSession> heads = new HashMap<>();

    @Override
    public Optional<StoredSession> readHead(String id) {
        return Optional.ofNullable(
                heads.computeIfAbsent(id, unused -> super.readHead(id).orElse(null)));
    }
}
