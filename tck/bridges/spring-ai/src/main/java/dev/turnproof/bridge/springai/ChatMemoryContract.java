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
import org.springframework.ai.chat.memory.ChatMemory;

/**
 * Checks a {@link ChatMemory} together with whatever it stores its messages in. Implement {@link #open}. What fails
 * here and passes {@link ChatMemoryRepositoryContract} is the memory's fault, and not the repository's.
 */
public interface ChatMemoryContract extends TranscriptContract, BridgeFixture<ChatMemory>, DataModelFixture {
    @Override
    default FrameworkModel<?> model() {
        return SpringMessages.MODEL;
    }

    /** The window is the default one of MessageWindowChatMemory. For another, use {@link Traits#withWindow}. */
    @Override
    default Traits traits() {
        return Traits.of("ChatMemory")
                .with(Ability.APPEND)
                .withWindow(20)
                .calling("get", Action.LOAD, Action.LOAD_AND_SPOIL)
                .calling("add", Action.APPEND)
                .calling("clear", Action.DELETE)
                .notPromising(Guarantee.values());
    }

    @Override
    default Transcripts transcripts(Storage storage) throws Exception {
        ChatMemory memory = open(storage);
        return new MemoryTranscripts(memory, () -> close(memory));
    }
}
