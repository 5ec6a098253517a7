package dev.turnproof.file;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** JSON values in stored form: each followed by a comma, so that runs of them join and split without parsing. */
final class Items {
    /** Many small runs share one parser, and a long history is never one huge string. */
    private static final int PARSED_AT_ONCE = 64 << 10;

    private Items() {}

    static ByteBuffer encode(List<? extends Json> items) {
        if (items.isEmpty()) {
            return ByteBuffer.allocate(0);
        }
        byte[] array = JsonArray.of(items).toBytes();
        array[array.length - 1] = ',';
        return ByteBuffer.wrap(array, 1, array.length - 1);
    }

    static List<Json> decode(List<ByteBuffer> runs) {
        var items = new ArrayList<Json>();
        int from = 0;
        int length = 0;
        for (int to = 1; to <= runs.size(); to++) {
            length += runs.get(to - 1).remaining();
            if (length >= PARSED_AT_ONCE || (to == runs.size() && length > 0)) {
                var array = ByteBuffer.allocate(1 + length).put((byte) '[');
                putAll(array, runs.subList(from, to));
                items.addAll(Json.parse(array.put(length, (byte) ']').array())
                        .asArray()
                        .items());
                from = to;
                length = 0;
            }
        }
        return items;
    }

    static long length(List<ByteBuffer> runs) {
        long length = 0;
        for (ByteBuffer run : runs) {
            length += run.remaining();
        }
        return length;
    }

    static void putAll(ByteBuffer target, List<ByteBuffer> runs) {
        for (ByteBuffer run : runs) {
            target.put(run.duplicate());
        }
    }
}
