package dev.turnproof.api.error;

import org.jspecify.annotations.Nullable;

/** What a port throws. Every kind but {@link StorageException} is a refusal, after which nothing has changed. */
public abstract sealed class StoreException extends RuntimeException
        permits AlreadyExistsException,
                NotFoundException,
                RevisionConflictException,
                CorruptRecordException,
                InvalidCursorException,
                RunClosedException,
                SequenceConflictException,
                RejectedException,
                StorageException {
    private static final long serialVersionUID = 1L;

    private final String code;

    StoreException(String code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** The stable name of this error, as the pipe protocol spells it. */
    public final String code() {
        return code;
    }
}
