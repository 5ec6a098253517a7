package dev.turnproof.server;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.server.internal.http.EventStream;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.ProblemCode;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;
import org.eclipse.jetty.http.HttpStatus;

/** A run's events after a cursor, as a stream or as a page. */
final class EventRoutes {

    private static final int PAGE_CHARACTERS = 4 << 20;

    private EventRoutes() {}

    /** EventSource reconnects to the URL that it was given, so the header is newer than the query. */
    static long cursor(Exchange exchange) {
        return exchange.header("Last-Event-ID")
                .filter(id -> !id.isEmpty())
                .map(id -> Exchange.number("Last-Event-ID", id, ProblemCode.INVALID_CURSOR))
                .or(() -> exchange.query("after_seq")
                        .map(seq -> Exchange.number("after_seq", seq, ProblemCode.INVALID_CURSOR)))
                .orElse(0L);
    }

    static void read(Exchange exchange, ScopedEngine engine) {
        RunRef run = exchange.run();
        long afterSeq = cursor(exchange);
        if (wantsPage(exchange)) {
            RunPage page = engine.runs().events(run, afterSeq, exchange.limit(Limits.EVENT_PAGE));
            exchange.send(HttpStatus.OK_200, Exchange.JSON, encode(page, afterSeq));
        } else if (afterSeq > 0 && nothingFollows(engine.runs().events(run, afterSeq, 1))) {
            // The one answer that stops an EventSource from reconnecting, short of an error.
            exchange.send(HttpStatus.NO_CONTENT_204);
        } else {
            stream(exchange, engine, run, afterSeq);
        }
    }

    static void stream(Exchange exchange, ScopedEngine engine, RunRef run, long afterSeq) {
        EventStream.open(exchange, engine.runs(), run, afterSeq, new Frames());
    }

    private static boolean wantsPage(Exchange exchange) {
        return exchange.method().equals("HEAD")
                || exchange.preferred()
                        .map(Exchange.JSON::equals)
                        .orElseGet(() -> exchange.query("limit").isPresent());
    }

    private static boolean nothingFollows(RunPage page) {
        return page.closed() && page.events().isEmpty();
    }

    /** Encodes each event once, and stops at the one that fills the page. */
    private static byte[] encode(RunPage page, long afterSeq) {
        var events = new StringJoiner(",");
        long reached = afterSeq;
        for (RunEvent event : page.events()) {
            events.add(event.toJson().toString());
            reached = event.seq();
            if (events.length() >= PAGE_CHARACTERS) {
                break;
            }
        }
        return ("{\"events\":[" + events + "],\"lastSeq\":" + page.lastSeq() + ",\"closed\":" + page.closed()
                        + ",\"hasMore\":" + (reached < page.lastSeq()) + "}")
                .getBytes(StandardCharsets.UTF_8);
    }
}
