package dev.turnproof.bridge.springai;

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
import java.util.List;
import org.springframework.ai.chat.memory.ChatMemoryRepository;

/** Checks a {@link ChatMemoryRepository}. Implement {@link #open}. */
public interface ChatMemoryRepositoryContract
        extends TranscriptContract, BridgeFixture<ChatMemoryRepository>, DataModelFixture {
    @Override
    default FrameworkModel<?> model() {
        return SpringMessages.MODEL;
    }

    /** The interface promises that saveAll replaces a conversation's messages, and says nothing of threads or metadata. */
    @Override
    default Traits traits() {
        return Traits.of("ChatMemoryRepository")
                .with(Ability.SAVE, Ability.LIST)
                .calling("findByConversationId", Action.LOAD, Action.LOAD_AND_SPOIL)
                .calling("saveAll", Action.SAVE, Action.SAVE_AND_SPOIL)
                .calling("deleteByConversationId", Action.DELETE)
                .calling("findConversationIds", Action.LIST)
                .notPromising(Guarantee.values());
    }

    @Override
    default Transcripts transcripts(Storage storage) throws Exception {
        ChatMemoryRepository repository = open(storage);
        return new WholeTranscripts<>(
                repository::findByConversationId,
                repository::saveAll,
                repository::deleteByConversationId,
                SpringMessages.CODEC,
                () -> close(repository)) {
            @Override
            public List<String> list(List<String> scope) {
                return repository.findConversationIds();
            }
        };
    }
}
