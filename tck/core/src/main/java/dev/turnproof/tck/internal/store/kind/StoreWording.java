package dev.turnproof.tck.internal.store.kind;

import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.util.Locale;

/** Words a store's calls and replies. */
final class StoreWording implements Wording<ScopedCall, StoreReply> {
    @Override
    public String call(ScopedCall call) {
        return call.call().describe();
    }

    @Override
    public String reply(ScopedCall call, StoreReply reply) {
        return reply.describe();
    }

    @Override
    public String area(ScopedCall call) {
        return call.call().port().toString();
    }

    @Override
    public String verb(ScopedCall call) {
        return verb(call.call());
    }

    /** A fast path counts as the call that it is defined by. */
    static String verb(StoreCall call) {
        if (call instanceof SessionCall.Listing || call instanceof ArtifactCall.Listing) {
            return "list";
        }
        return call instanceof SessionCall.Append
                ? "update"
                : call.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    @Override
    public String scope(ScopedCall call) {
        return call.scope().id();
    }
}
