package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.junit.GateDefaults;
import dev.turnproof.tck.transcript.Transcripts;

/** The example in docs/transcripts.md. */
@GateDefaults("effort=quick")
class ChatDaoTest implements TranscriptContract {
    @Override
    public Transcripts transcripts(Storage storage) {
        var dao = new ChatDao(storage.directory());
        return Transcripts.of(dao::load, dao::save, dao::delete);
    }
}
