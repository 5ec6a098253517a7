package dev.turnproof.tck.internal.transcript.call;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import dev.turnproof.tck.internal.harness.pipe.View;
import dev.turnproof.tck.pipe.CommandFixture;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.TranscriptFixture;
import java.util.List;

/** Reaches a subject as a transcript store. */
public final class TranscriptView implements View<TranscriptClient> {
    public static final String PORT = "transcripts";

    /** @throws Undecided if the subject has no transcripts */
    public static Traits traits(Fixture fixture) {
        return fixture instanceof CommandFixture command
                        && command.hello().ports().contains(PORT)
                ? CommandTranscripts.traits(command.hello())
                : fixture(fixture).traits();
    }

    /** @throws Undecided if it is another kind of fixture */
    public static TranscriptFixture fixture(Fixture fixture) {
        if (fixture instanceof TranscriptFixture transcripts) {
            return transcripts;
        }
        throw Undecided.notApplicable("the fixture opens no transcript store");
    }

    @Override
    public TranscriptClient open(Fixture fixture, Storage storage) throws Exception {
        return new LocalTranscripts(fixture(fixture).transcripts(storage));
    }

    @Override
    public void close(TranscriptClient client) throws Exception {
        client.close();
    }

    @Override
    public List<String> ports(TranscriptClient client) {
        return List.of(PORT);
    }

    @Override
    public Json serve(TranscriptClient client, JsonObject request) {
        TranscriptReply reply = client.call(TranscriptCall.fromJson(request));
        return JsonObject.EMPTY.with("value", reply.value()).with("threw", reply.error());
    }

    @Override
    public TranscriptClient connect(Pipe pipe) {
        // A child JVM claims nothing, and takes every call of a fixture as it is.
        if (pipe.hello().capabilities().contains("save")
                || pipe.hello().capabilities().contains("append")) {
            return new LocalTranscripts(new CommandTranscripts(pipe));
        }
        return call -> {
            try {
                JsonObject answer = pipe.call(PORT, call.toJson()).asObject();
                return new TranscriptReply(answer.required("value", value -> value), answer.stringOrNull("threw"));
            } catch (PipeException | PipeRefusal e) {
                return TranscriptReply.failed(String.valueOf(e.getMessage()));
            }
        };
    }
}
