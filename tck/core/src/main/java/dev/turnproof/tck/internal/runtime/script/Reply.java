package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.tck.internal.runtime.script.provider.ProviderIds;
import dev.turnproof.tck.internal.runtime.script.provider.Reasoning;
import dev.turnproof.tck.runtime.TestTool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the scripted model does in one call, step by step, as in {@code reply().text("Half").hold(hold).text(" done")}.
 * Immutable.
 */
public final class Reply {
    /** The provider's own words in every scripted failure. They belong in no event and no record. */
    public static final String PROVIDER_ERROR_TEXT = "internal provider detail 7f3a";

    private final List<Consumer<Playback>> steps;

    private Reply(List<Consumer<Playback>> steps) {
        this.steps = steps;
    }

    /** A reply that does nothing yet. */
    public static Reply reply() {
        return new Reply(List.of());
    }

    /** Streams each piece as one delta. */
    public Reply text(String... pieces) {
        List<String> deltas = List.of(pieces);
        return then(playback -> playback.say(deltas));
    }

    public Reply hold(Hold hold) {
        return then(playback -> {
            playback.pause();
            hold.pass(playback.cancellation);
        });
    }

    /** Goes on after the hold even if the call was cancelled, as a reply already on its way does. */
    public Reply holdDespiteCancel(Hold hold) {
        return then(playback -> {
            playback.pause();
            playback.cancellation = new Cancellation();
            hold.passRegardless();
        });
    }

    /** Asks for one of the {@link TestTool}s, under a call id of its own. */
    public Reply call(TestTool tool, String query) {
        return call(tool.toolName(), tool.arguments(query));
    }

    /** Asks for any tool, with the arguments spelled exactly so. */
    public Reply call(String tool, String arguments) {
        return then(playback -> playback.calls.add(new ToolCall(ProviderIds.next("call_"), tool, arguments)));
    }

    public Reply call(ToolCall call) {
        return then(playback -> playback.calls.add(call));
    }

    /** Gives its calls the ids {@code call_0}, {@code call_1} and so on, as some providers do in every reply. */
    public Reply numberingCalls() {
        return then(playback -> {
            for (int i = 0; i < playback.calls.size(); i++) {
                ToolCall call = playback.calls.get(i);
                playback.calls.set(i, new ToolCall("call_" + i, call.name(), call.arguments()));
            }
        });
    }

    /** Attaches a provider's opaque data. It does not travel over HTTP. */
    public Reply metadata(JsonObject metadata) {
        return then(playback -> playback.metadata = metadata);
    }

    /** Ends the reply for {@code LENGTH} or {@code CONTENT_FILTER}. */
    public Reply cutOff(FinishReason reason) {
        return then(playback -> playback.finishReason = reason);
    }

    /** Over HTTP this is an error status or, after text, an error frame; for {@code TRANSPORT}, a stream that just ends. */
    public Reply fail(ModelFailure failure) {
        return then(playback -> {
            throw new ModelException(failure, PROVIDER_ERROR_TEXT);
        });
    }

    /** As {@link #fail}, but a client that tries again is turned away for good, and so does not spend its whole back-off. */
    public Reply failForGood(ModelFailure failure) {
        return fail(failure).thenOnRetry(fail(ModelFailure.AUTHENTICATION));
    }

    /** Behaves as this reply the first time that its step is called, and as the other from then on. */
    public Reply thenOnRetry(Reply other) {
        return reply().then(playback -> (playback.isRetry ? other : this).playOn(playback));
    }

    /** The same reply, arriving in another way. */
    public Reply shaped(StreamShape shape) {
        return new Reply(List.of(playback -> playback.shape(shape))).then(this::playOn);
    }

    /** Begins with a thought, and carries opaque data that each API hands over in its own way. */
    public Reply reasoned() {
        return reasoned(Reasoning.newSignature());
    }

    public Reply reasoned(String signature) {
        return new Reply(List.of(playback -> playback.signature = signature)).then(this::playOn);
    }

    private void playOn(Playback playback) {
        steps.forEach(step -> step.accept(playback));
    }

    private Reply then(Consumer<Playback> step) {
        var longer = new ArrayList<>(steps);
        longer.add(step);
        return new Reply(longer);
    }

    ModelReply play(boolean isRetry, Consumer<String> deltas, Cancellation cancellation) {
        var playback = new Playback(isRetry, deltas, cancellation);
        playOn(playback);
        return playback.finish();
    }
}
