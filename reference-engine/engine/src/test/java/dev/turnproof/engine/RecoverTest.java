package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.store.Store;
import dev.turnproof.file.FileStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoverTest extends Rig {

    @Test
    void visitsOnlySessionsWithWork(@TempDir Path folder) {
        try (Store files = FileStore.open(folder)) {
            Store cannotPurge = Tap.on(files, (call, arguments) -> {
                if (call.equals("events.purge")) {
                    throw new StorageException("not now");
                }
            });
            try (Engine engine = builder().store(cannotPurge).build()) {
                ScopedEngine scoped = engine.scope(SCOPE);
                for (String id : List.of("idle", "waiting", "reset", "deleted")) {
                    scoped.sessions().create(NewSession.named(id).withId(id));
                    scoped.turns().submit(id, id.equals("waiting") ? "call ask_user" : "\"activeTurn\":{");
                }
                assertThatThrownBy(() -> scoped.sessions().reset("reset")).isInstanceOf(StorageException.class);
                assertThatThrownBy(() -> scoped.sessions().delete("deleted")).isInstanceOf(StorageException.class);
            }
            Set<Object> visited = ConcurrentHashMap.newKeySet();
            Store watched = Tap.on(files, (call, arguments) -> {
                if (call.equals("sessions.readHead")) {
                    visited.add(arguments[0]);
                }
            });

            try (Engine engine = builder().store(watched).build()) {
                engine.recover(SCOPE);
            }

            assertThat(visited).containsExactlyInAnyOrder("waiting", "reset", "deleted");
            assertThat(files.sessions(SCOPE).readHead("deleted")).isEmpty();
        }
    }
}
