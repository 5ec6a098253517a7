package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.spec.KeyState;
import java.util.stream.Stream;

/** Reads all that an execution has written, and every list that shows it. */
public final class ReadBack {
    private ReadBack() {}

    public static void all(Execution<KeyState, ScopedCall, StoreReply> execution, Via via, Calls calls) {
        execution.readBack(via, true);
        execution.firstWrites().stream()
                .flatMap(write -> switch (write.call().port()) {
                    case SESSIONS -> calls.in(write.scope()).lists().stream();
                    case EVENTS -> Stream.<ScopedCall>empty();
                    case ARTIFACTS ->
                        Stream.of(calls.in(write.scope())
                                .on(write.call().sessionId())
                                .listArtifacts());
                })
                .distinct()
                .forEach(list -> execution.send(via, list));
    }
}
