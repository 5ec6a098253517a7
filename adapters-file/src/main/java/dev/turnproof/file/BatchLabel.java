package dev.turnproof.file;

import dev.turnproof.file.internal.disk.Frame;
import dev.turnproof.file.internal.disk.RecordLog;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The label of a frame that holds one batch of events. Batch n points back to batch n - 1 and, as in a Fenwick tree, to
 * the batch whose number is n without its lowest bit. So any event is found in a few reads, with no index to keep.
 *
 * <pre>number:8 previous:8 jump:8 firstSeq:8 closed:1 eventEnd:4...</pre>
 */
final class BatchLabel {
    private static final int NUMBER = 0;
    private static final int PREVIOUS = 8;
    private static final int JUMP = 16;
    private static final int FIRST_SEQ = 24;
    private static final int CLOSED = 32;
    private static final int EVENT_ENDS = 33;
    private static final long NO_FRAME = 0;

    private final Frame frame;
    private final ByteBuffer label;

    BatchLabel(Frame frame) {
        this.frame = frame;
        this.label = frame.label().slice();
    }

    static byte[] first(int[] eventEnds, boolean close) {
        return encode(1, NO_FRAME, NO_FRAME, 1, close, eventEnds);
    }

    /** The label for the batch that follows this one. */
    byte[] next(RecordLog log, int[] eventEnds, boolean close) throws IOException {
        long number = label.getLong(NUMBER) + 1;
        long target = number & (number - 1);
        long jump = NO_FRAME;
        if (target > 0) {
            BatchLabel batch = this;
            while (batch.label.getLong(NUMBER) > target) {
                batch = batch.follow(log, JUMP);
            }
            jump = batch.frame.offset();
        }
        return encode(number, frame.offset(), jump, lastSeq() + 1, close, eventEnds);
    }

    /** The batch, this one or earlier, that holds the event. */
    BatchLabel holding(RecordLog log, long seq) throws IOException {
        if (seq == 1) {
            return new BatchLabel(log.first());
        }
        BatchLabel batch = this;
        while (batch.firstSeq() > seq) {
            BatchLabel far = batch.label.getLong(JUMP) == NO_FRAME ? null : batch.follow(log, JUMP);
            batch = far != null && far.lastSeq() >= seq ? far : batch.follow(log, PREVIOUS);
        }
        return batch;
    }

    /** The events of this batch with numbers in that range, both ends included, as {@link Items}. */
    ByteBuffer events(RecordLog log, long fromSeq, long toSeq) throws IOException {
        int from = fromSeq <= firstSeq() ? 0 : endOf(fromSeq - 1);
        return ByteBuffer.wrap(log.body(frame, from, endOf(Math.min(toSeq, lastSeq()))));
    }

    BatchLabel following(RecordLog log) throws IOException {
        return new BatchLabel(log.at(frame.end()));
    }

    long lastSeq() {
        return firstSeq() + (label.limit() - EVENT_ENDS) / Integer.BYTES - 1;
    }

    boolean closed() {
        return label.get(CLOSED) == 1;
    }

    private long firstSeq() {
        return label.getLong(FIRST_SEQ);
    }

    private int endOf(long seq) {
        return label.getInt(EVENT_ENDS + Integer.BYTES * (int) (seq - firstSeq()));
    }

    private BatchLabel follow(RecordLog log, int pointer) throws IOException {
        return new BatchLabel(log.at(label.getLong(pointer)));
    }

    private static byte[] encode(long number, long previous, long jump, long firstSeq, boolean close, int[] ends) {
        var label = ByteBuffer.allocate(EVENT_ENDS + Integer.BYTES * ends.length)
                .putLong(number)
                .putLong(previous)
                .putLong(jump)
                .putLong(firstSeq)
                .put((byte) (close ? 1 : 0));
        label.asIntBuffer().put(ends);
        return label.array();
    }
}
