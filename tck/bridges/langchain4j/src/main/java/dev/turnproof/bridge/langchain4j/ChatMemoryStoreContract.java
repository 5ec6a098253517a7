package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.transcript.framework.DataModelFixture;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.BridgeFixture;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.Transcripts;
import dev.turnproof.tck.transcript.WholeTranscripts;

/** Checks a {@link ChatMemoryStore}, with strings as memory ids. Implement {@link #open}. */
public interface ChatMemoryStoreContract extends TranscriptContract, BridgeFixture<ChatMemoryStore>, DataModelFixture {
    @Override
    default FrameworkModel<?> model() {
        return ChatMessages.MODEL;
    }

    /**
     * The interface says that the stored messages are the memory's state, and nothing of threads. That a message's
     * attributes belong to that state is the kit's reading.
     */
    @Override
    default Traits traits() {
        return Traits.of("ChatMemoryStore")
                .with(Ability.SAVE)
                .calling("getMessages", Action.LOAD, Action.LOAD_AND_SPOIL)
                .calling("updateMessages", Action.SAVE, Action.SAVE_AND_SPOIL)
                .calling("deleteMessages", Action.DELETE)
                .notPromising(Guarantee.values())
                .promising(Guarantee.METADATA);
    }

    /** Return true, in a second test class, to check the methods whose names end in {@code Async} instead. */
    default boolean asynchronous() {
        return false;
    }

    @Override
    default Transcripts transcripts(Storage storage) throws Exception {
        ChatMemoryStore store = open(storage);
        if (asynchronous()) {
            return new WholeTranscripts<>(
                    id -> store.getMessagesAsync(id).join(),
                    (id, messages) -> store.updateMessagesAsync(id, messages).join(),
                    id -> store.deleteMessagesAsync(id).join(),
                    ChatMessages.CODEC,
                    () -> close(store));
        }
        return new WholeTranscripts<>(
                store::getMessages,
                store::updateMessages,
                store::deleteMessages,
                ChatMessages.CODEC,
                () -> close(store));
    }
}
