package dev.turnproof.bridge.springai;

import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Spoil;
import dev.turnproof.tck.transcript.Transcripts;
import java.util.List;
import org.springframework.ai.chat.memory.ChatMemory;

/** A chat memory as the transcript view. */
record MemoryTranscripts(ChatMemory memory, AutoCloseable closer) implements Transcripts {
    @Override
    public List<Entry> load(Key key) {
        return SpringMessages.CODEC.readAll(memory.get(key.id()));
    }

    @Override
    public void append(Key key, List<Entry> entries) {
        memory.add(key.id(), SpringMessages.CODEC.writeAll(entries));
    }

    @Override
    public void delete(Key key) {
        memory.clear(key.id());
    }

    @Override
    public void loadAndSpoil(Key key) {
        Spoil.all(memory.get(key.id()));
    }

    @Override
    public void close() throws Exception {
        closer.close();
    }
}
