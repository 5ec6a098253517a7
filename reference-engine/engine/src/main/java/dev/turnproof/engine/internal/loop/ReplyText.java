package dev.turnproof.engine.internal.loop;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.engine.internal.config.Sizes;
import java.util.function.Consumer;

/** Passes one reply's text to the journal, up to the size of a message. */
final class ReplyText implements Consumer<String> {
    private final Journal journal;
    private int chars;
    private long bytes;

    ReplyText(Journal journal) {
        this.journal = journal;
    }

    @Override
    public void accept(String delta) {
        bytes += Sizes.encoded(delta);
        if (bytes > Limits.MESSAGE_BYTES) {
            throw new TurnFailure(FailureCode.TOKEN_LIMIT);
        }
        chars += delta.length();
        journal.delta(delta);
    }

    boolean begun() {
        return chars > 0;
    }

    /** Sends what the model returned without streaming it, and checks the size of the whole message. */
    void complete(Message reply) {
        if (reply.text().length() > chars) {
            accept(reply.text().substring(chars));
        }
        boolean onlyText =
                reply.toolCalls().isEmpty() && reply.metadata().fields().isEmpty();
        if (!onlyText && reply.toJson().encodedSize() > Limits.MESSAGE_BYTES) {
            throw new TurnFailure(FailureCode.TOKEN_LIMIT);
        }
    }
}
