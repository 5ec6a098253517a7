package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.transcript.framework.DataModelFixture;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.ObjectIds;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.BridgeFixture;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.Transcripts;
import dev.turnproof.tck.transcript.WholeTranscripts;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Checks a {@link ChatMemoryStore}. Implement {@link #open}. */
public interface ChatMemoryStoreContract
        extends TranscriptContract, BridgeFixture<ChatMemoryStore>, DataModelFixture, ObjectIds.Offered {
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
        boolean async = asynchronous();
        Function<Object, List<ChatMessage>> get =
                async ? id -> store.getMessagesAsync(id).join() : store::getMessages;
        BiConsumer<Object, List<ChatMessage>> update = async
                ? (id, messages) -> store.updateMessagesAsync(id, messages).join()
                : store::updateMessages;
        Consumer<Object> delete = async ? id -> store.deleteMessagesAsync(id).join() : store::deleteMessages;
        return new WholeTranscripts<>(
                get.compose(ObjectIds::toObject),
                (id, messages) -> update.accept(ObjectIds.toObject(id), messages),
                id -> delete.accept(ObjectIds.toObject(id)),
                ChatMessages.CODEC,
                () -> close(store));
    }
}
