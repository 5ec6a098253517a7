package dev.turnproof.tck.internal.explorer.plan;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A plan as JSON. A long one is packed, since it is then mostly filler. */
public final class PlanJson {
    private static final int LONGEST_UNPACKED = 20_000;

    private PlanJson() {}

    public static <C> JsonObject write(List<Move<C>> plan, Function<C, Json> call) {
        JsonArray moves = JsonArray.of(plan, move -> write(move, call));
        if (moves.encodedSize() <= LONGEST_UNPACKED) {
            return JsonObject.EMPTY.with("moves", moves);
        }
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(moves.toBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return JsonObject.EMPTY.with("gzip", Base64.getEncoder().encodeToString(packed.toByteArray()));
    }

    private static <C> Json write(Move<C> move, Function<C, Json> call) {
        JsonObject json = move.disruption()
                .map(what -> JsonObject.EMPTY
                        .with("disruption", what.kind().name())
                        .with("via", what.via().name())
                        .with("detail", what.detail()))
                .orElse(JsonObject.EMPTY);
        if (move instanceof Move.Send<C> send) {
            return json.with("via", send.via().name())
                    .with(send.judged() ? "call" : "unjudged", call.apply(send.call()));
        }
        if (move instanceof Move.Overlap<C> overlap) {
            return json.with(
                    "lanes",
                    JsonArray.of(
                            overlap.lanes(),
                            lane -> JsonObject.EMPTY
                                    .with("via", lane.via().name())
                                    .with("repeats", lane.repeats())
                                    .with("calls", JsonArray.of(lane.calls(), call))));
        }
        return json;
    }

    /** @throws RuntimeException if it is no plan */
    public static <C> List<Move<C>> read(JsonObject saved, Function<JsonObject, C> call) {
        return (saved.has("gzip") ? unpack(saved.string("gzip")) : saved.array("moves"))
                .mapObjects(move -> readMove(move, call));
    }

    private static JsonArray unpack(String base64) {
        try (var in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(base64)))) {
            return Json.parse(in.readAllBytes()).asArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <C> Move<C> readMove(JsonObject move, Function<JsonObject, C> call) {
        Optional<Disruption> disruption = move.optional("disruption", Json::asString)
                .map(kind -> new Disruption(Disruption.Kind.valueOf(kind), via(move), move.object("detail")));
        if (move.has("lanes")) {
            return new Move.Overlap<>(
                    move.array("lanes")
                            .mapObjects(lane ->
                                    new Lane<>(via(lane), lane.array("calls").mapObjects(call), lane.bool("repeats"))),
                    disruption);
        }
        boolean judged = !move.has("unjudged");
        return disruption.isPresent()
                ? new Move.Disrupt<>(disruption.get())
                : new Move.Send<>(via(move), call.apply(move.object(judged ? "call" : "unjudged")), judged);
    }

    private static Via via(JsonObject holder) {
        return Via.valueOf(holder.string("via"));
    }
}
