package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.stage.Script;
import java.util.concurrent.CompletableFuture;

/** A send or an answer that is still running. */
public final class RunningCall {
    private final Script script;
    private final String call;
    private final CompletableFuture<TurnReport> ending;

    RunningCall(Script script, String call, CompletableFuture<TurnReport> ending) {
        this.script = script;
        this.call = call;
        this.ending = ending;
    }

    /** Waits until the turn has come to the hold. */
    public RunningCall reach(Hold hold) {
        script.timing().await(call, CompletableFuture.anyOf(hold.reached(), ending));
        if (!hold.reached().isDone()) {
            throw end().unexpected("that it runs until the kit holds its model or tool");
        }
        script.step("kit", "hold the turn", "");
        return this;
    }

    /** Lets the call end first, if it is going to while something else is held. */
    public RunningCall allow() {
        script.timing().allow(ending);
        return this;
    }

    /** Lets a cancel take effect while the turn is still held, which some runtimes cannot do. */
    public void allowCancel() {
        script.timing().allowCancel(ending);
    }

    public CompletableFuture<?> ended() {
        return ending.copy();
    }

    /** What it comes to, in words. */
    public CompletableFuture<String> words() {
        return ending.thenApply(TurnReport::toString);
    }

    public TurnReport end() {
        return script.timing().await(call, ending);
    }
}
