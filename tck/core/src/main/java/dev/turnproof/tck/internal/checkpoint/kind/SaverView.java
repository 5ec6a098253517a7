package dev.turnproof.tck.internal.checkpoint.kind;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.checkpoint.CheckpointFixture;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.checkpoint.call.SaverReply;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import dev.turnproof.tck.internal.harness.pipe.View;
import java.util.List;
import java.util.function.Function;

/** Reaches a subject as a checkpoint saver, in this process or in a child JVM. */
public final class SaverView implements View<SaverView.OpenSaver> {
    static final String PORT = "checkpoints";

    /** One instance, wherever it runs. */
    public record OpenSaver(Function<SaverCall, SaverReply> send, AutoCloseable resource) {}

    @Override
    public OpenSaver open(Fixture fixture, Storage storage) throws Exception {
        CheckpointSaver saver = ((CheckpointFixture) fixture).checkpoints(storage);
        return new OpenSaver(call -> call.send(saver), saver::close);
    }

    @Override
    public void close(OpenSaver saver) throws Exception {
        saver.resource().close();
    }

    @Override
    public List<String> ports(OpenSaver saver) {
        return List.of(PORT);
    }

    @Override
    public Json serve(OpenSaver saver, JsonObject request) {
        return saver.send().apply(SaverCall.fromJson(request.object("call"))).toJson();
    }

    @Override
    public OpenSaver connect(Pipe pipe) {
        return new OpenSaver(call -> send(pipe, call), () -> {});
    }

    private static SaverReply send(Pipe pipe, SaverCall call) {
        try {
            return SaverReply.fromJson(pipe.call(PORT, JsonObject.EMPTY.with("call", call.toJson()))
                    .asObject());
        } catch (PipeException | PipeRefusal e) {
            return SaverReply.threw(String.valueOf(e.getMessage()));
        }
    }
}
