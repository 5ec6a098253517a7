package dev.turnproof.server.internal.http;

import dev.turnproof.api.id.Limits;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Callback;

/**
 * Discards what is left of a request's body once it has been answered, without holding a thread. Otherwise Jetty drops
 * the connection unannounced: the client's next request on it fails, and one that is still sending sees no answer.
 */
final class UnreadBody extends Callback.Nested {

    static final long MOST_DISCARDED = 4L * Limits.RECORD_BYTES;

    private final Request request;
    private long discarded;

    UnreadBody(Request request, Callback done) {
        super(done);
        this.request = request;
    }

    /** Whether the body may be too long to discard, or may never be sent. The answer must then announce a close. */
    static boolean endsConnection(Request request) {
        return request.getLength() > MOST_DISCARDED
                || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING)
                || request.getHeaders().contains(HttpHeader.EXPECT);
    }

    @Override
    public void succeeded() {
        boolean more = !request.getHeaders().contains(HttpHeader.EXPECT);
        while (more && discarded <= MOST_DISCARDED) {
            Content.Chunk chunk = request.read();
            if (chunk == null) {
                request.demand(this::succeeded);
                return;
            }
            discarded += chunk.remaining();
            more = !chunk.isLast() && !Content.Chunk.isFailure(chunk);
            chunk.release();
        }
        super.succeeded();
    }
}
