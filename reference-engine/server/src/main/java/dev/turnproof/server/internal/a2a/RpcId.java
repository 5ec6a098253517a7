package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;

/** The id of a JSON-RPC request, which each answer to it repeats. */
record RpcId(Json value) {

    static final RpcId UNKNOWN = new RpcId(JsonLiteral.NULL);

    JsonObject result(JsonObject result) {
        return envelope().with("result", result);
    }

    JsonObject error(RpcError error) {
        return envelope().with("error", error.toJson());
    }

    private JsonObject envelope() {
        return JsonObject.EMPTY.with("jsonrpc", "2.0").with("id", value);
    }
}
