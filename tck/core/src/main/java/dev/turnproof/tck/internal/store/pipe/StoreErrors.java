package dev.turnproof.tck.internal.store.pipe;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.InvalidCursorException;
import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.RunClosedException;
import dev.turnproof.api.error.SequenceConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.tck.internal.harness.evidence.Show;

/** Typed errors to and from the {@code error} of a reply. */
final class StoreErrors {
    private StoreErrors() {}

    static JsonObject toJson(StoreException error) {
        JsonObject json = JsonObject.EMPTY.with("code", error.code()).with("message", Show.error(error));
        if (error instanceof RevisionConflictException conflict) {
            return json.with("actualRevision", conflict.actualRevision());
        }
        return error instanceof SequenceConflictException conflict ? json.with("lastSeq", conflict.lastSeq()) : json;
    }

    /** @param id what the request was about */
    static RuntimeException fromJson(JsonObject error, String id) {
        String code = error.string("code");
        String message = error.get("message") instanceof JsonString text ? text.value() : code;
        return switch (code) {
            case "already_exists" -> new AlreadyExistsException(id);
            case "not_found" -> new NotFoundException(id);
            case "revision_conflict" -> new RevisionConflictException(id, error.integer("actualRevision"));
            case "corrupt" -> new CorruptRecordException(message);
            case "invalid_cursor" -> new InvalidCursorException();
            case "run_closed" -> new RunClosedException(id);
            case "sequence_conflict" -> new SequenceConflictException(id, error.integer("lastSeq"));
            case "rejected" -> new RejectedException(message);
            case "storage" -> new StorageException(message);
            case "unsupported" -> new UnsupportedOperationException("the adapter answered unsupported");
            default -> new StorageException("the adapter answered with the unknown code " + Show.text(code));
        };
    }
}
