package dev.turnproof.server.internal.http;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;

/** Reads the JSON object of a request. No body at all counts as an empty object. */
public final class Body {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** No route of the server's own API takes ten. Parsed, 16 MiB of empty objects would fill a heap. */
    private static final int MOST_VALUES = 1_000;

    private Body() {}

    /** @param fields all that the route knows; a misspelt optional field would otherwise be dropped in silence */
    public static <T> T read(Exchange exchange, List<String> fields, Function<JsonObject, T> decode) {
        return read(exchange, MOST_VALUES, json -> decode.apply(only(fields, json.asObject())));
    }

    /** For a protocol whose requests are larger, and may have fields that this server does not know. */
    public static <T> T read(Exchange exchange, int mostValues, Function<Json, T> decode) {
        try {
            String text = text(exchange.takeBody());
            return decode.apply(text.isBlank() ? JsonObject.EMPTY : Json.parse(requireFewValues(text, mostValues)));
        } catch (JsonException e) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "the body is not valid: " + e.getMessage());
        }
    }

    public static JsonObject only(List<String> fields, JsonObject json) {
        for (String name : json.fields().keySet()) {
            if (!fields.contains(name)) {
                throw new JsonException(String.format("field \"%.60s\" is not one of %s", name, fields));
            }
        }
        return json;
    }

    static byte[] receive(Request request) {
        requireWithinLimit(request.getLength());
        if (request.getLength() <= 0 && !request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING)) {
            return new byte[0];
        }
        try {
            byte[] bytes = Request.asInputStream(request).readNBytes(Limits.RECORD_BYTES + 1);
            requireWithinLimit(bytes.length);
            return bytes;
        } catch (IOException e) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "the body did not arrive whole");
        }
    }

    private static String text(byte[] bytes) {
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "the body is not UTF-8");
        }
    }

    private static String requireFewValues(String json, int most) {
        boolean quoted = false;
        int values = 0;
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (c == '\\') {
                i++;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (!quoted && (c == ',' || c == '[' || c == '{') && ++values > most) {
                throw new JsonException("it has more than " + most + " values");
            }
        }
        return json;
    }

    private static void requireWithinLimit(long bytes) {
        if (bytes > Limits.RECORD_BYTES) {
            throw new Problem(ProblemCode.TOO_LARGE, "a body may have at most " + Limits.RECORD_BYTES + " bytes");
        }
    }
}
