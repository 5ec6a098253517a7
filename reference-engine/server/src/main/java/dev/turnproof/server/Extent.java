package dev.turnproof.server;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.http.ProblemCode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jetty.http.HttpStatus;

/**
 * How much of a session a request asks for: all of it, or the last ended turns with their messages.
 *
 * @param before the id of the turn that follows the wanted ones
 */
record Extent(Optional<Long> turns, Optional<String> before) {

    static Extent of(Exchange exchange) {
        var extent = new Extent(
                exchange.query("turns").map(text -> Exchange.number("turns", text, ProblemCode.INVALID_REQUEST)),
                exchange.query("before"));
        if (extent.before.isPresent()
                && (extent.turns.orElse(0L) == 0 || exchange.method().equals("PATCH"))) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "before is for a read with turns of 1 or more");
        }
        return extent;
    }

    boolean headOnly() {
        return turns.equals(Optional.of(0L));
    }

    void send(Exchange exchange, Conversation session) {
        if (turns.orElse(0L) == 0) {
            SessionBody.send(exchange, HttpStatus.OK_200, session, JsonObject.EMPTY);
            return;
        }
        int to = before.map(id -> indexOf(id, session.turns()))
                .orElse(session.turns().size());
        int from = (int) Math.max(0, to - turns.orElseThrow());
        List<Turn> wanted = session.turns().subList(from, to);
        Set<String> ids = wanted.stream().map(Turn::id).collect(Collectors.toSet());
        List<ChatMessage> messages = session.messages().stream()
                .filter(message -> ids.contains(message.turnId()))
                .toList();
        SessionBody.send(
                exchange,
                HttpStatus.OK_200,
                session.withLists(List.of(), messages, wanted),
                JsonObject.EMPTY.with("earlierTurns", from));
    }

    private static int indexOf(String id, List<Turn> turns) {
        return IntStream.range(0, turns.size())
                .filter(i -> turns.get(i).id().equals(id))
                .findFirst()
                .orElseThrow(
                        () -> new Problem(ProblemCode.INVALID_CURSOR, "before names no ended turn of this session"));
    }
}
