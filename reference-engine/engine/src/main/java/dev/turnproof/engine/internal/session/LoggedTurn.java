package dev.turnproof.engine.internal.session;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import java.util.List;
import java.util.Optional;

/**
 * Stands in each list for an ended turn that the session store refused, and whose logs have all of it. The {@link Reserve}
 * keeps room for it.
 *
 * @param traced whether its trace file was written
 */
public record LoggedTurn(String turnId, boolean traced) implements Addition {
    private static final String IN_LOG = "inLog";
    private static final String TRACED = "traced";

    /** Folds such turns from their logs. */
    @FunctionalInterface
    public interface Source {
        /** Nothing if the logs hold no ended turn. */
        Optional<Transcript> fold(Head head, LoggedTurn turn);
    }

    static Optional<LoggedTurn> of(Json item) {
        return item instanceof JsonObject json && json.get(IN_LOG) instanceof JsonString id
                ? Optional.of(new LoggedTurn(id.value(), json.get(TRACED) == JsonLiteral.TRUE))
                : Optional.empty();
    }

    @Override
    public Session into(Head head) {
        JsonObject item = JsonObject.EMPTY.with(IN_LOG, turnId);
        return Session.of(head.json())
                .withItems(SessionList.HISTORY, List.of(item))
                .withItems(SessionList.MESSAGES, List.of(item))
                .withItems(SessionList.TURNS, List.of(item.with(TRACED, traced)));
    }
}
