package dev.turnproof.bridge.matrix.stock;

import dev.turnproof.api.store.Store;
import dev.turnproof.file.FileStore;
import dev.turnproof.jdbc.JdbcStore;
import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.BridgeFixture;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.Transcripts;

/** Turnproof's own stores under the same rules, with every guarantee promised. */
final class OwnStores {
    private OwnStores() {}

    private interface Contract extends TranscriptContract, BridgeFixture<Store> {
        @Override
        default Traits traits() {
            return Traits.of("SessionRepository")
                    .with(Ability.CREATE, Ability.APPEND, Ability.HANDLES, Ability.VERSIONS, Ability.LIST)
                    .scopedBy("scope");
        }

        @Override
        default Transcripts transcripts(Storage storage) throws Exception {
            Store store = open(storage);
            return new HistoryTranscripts(store, () -> close(store));
        }
    }

    static final class File implements Contract {
        @Override
        public Store open(Storage storage) {
            return FileStore.open(storage.directory());
        }

        @Override
        public Claims claims() {
            return Claims.standard().with(Capability.PRIVATE_STORAGE);
        }
    }

    static final class Jdbc extends OnDatabase.Pooled<Store> implements Contract {
        Jdbc() {
            super(
                    Database::create,
                    pool -> JdbcStore.builder(pool).createTables().open());
        }
    }
}
