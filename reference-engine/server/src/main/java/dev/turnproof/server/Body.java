package dev.turnproof.server;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import org.eclipse.jetty.server.Request;

/** Reads the JSON object of a request. No body at all counts as an empty object. */
final class Body {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** No route takes ten. Parsed, 16 MiB of empty objects would fill a heap. */
    private static final int MOST_VALUES = 1_000;

    private Body() {}

    /** @param fields all that the route knows; a misspelt optional field would otherwise be dropped in silence */
    static <T> T read(Exchange exchange, List<String> fields, Function<JsonObject, T> decode) {
        try {
            String text = text(exchange.request);
            JsonObject json = text.isBlank() ? JsonObject.EMPTY : JsonObject.parse(requireFewValues(text));
            return decode.apply(only(fields, json));
        } catch (JsonException e) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "the body is not valid: " + e.getMessage());
        }
    }

    static JsonObject only(List<String> fields, JsonObject json) {
        for (String name : json.fields().keySet()) {
            if (!fields.contains(name)) {
                throw new JsonException(String.format("field \"%.60s\" is not one of %s", name, fields));
            }
        }
        return json;
    }

    private static String text(Request request) {
        requireWithinLimit(request.getLength());
        try {
            InputStream body = Request.asInputStream(request);
            byte[] bytes = body.readNBytes(Limits.RECORD_BYTES + 1);
            requireWithinLimit(bytes.length);
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "the body is not UTF-8");
        } catch (IOException e) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "the body did not arrive whole");
        }
    }

    private static String requireFewValues(String json) {
        boolean quoted = false;
        int values = 0;
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (c == '\\') {
                i++;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (!quoted && (c == ',' || c == '[' || c == '{') && ++values > MOST_VALUES) {
                throw new JsonException("it has more than " + MOST_VALUES + " values");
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
