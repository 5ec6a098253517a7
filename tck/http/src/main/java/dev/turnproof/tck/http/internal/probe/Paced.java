package dev.turnproof.tck.http.internal.probe;

import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.Reply;
import java.util.ArrayList;
import java.util.List;

/** A reply whose model sends each piece only when the one before has been delivered, so no server can merge them. */
public final class Paced {

    private final List<Hold> holds = new ArrayList<>();
    private final int pieceLength;
    private final Run run;
    private final Reader reader;
    private int sent;

    public Paced(WireProbe probe, int pieces, String piece) {
        Reply reply = Reply.reply();
        for (int i = 0; i < pieces; i++) {
            holds.add(probe.script().hold());
            reply = reply.text(piece).hold(holds.get(i));
        }
        pieceLength = piece.length();
        run = probe.start(reply);
        reader = run.read();
    }

    public Run run() {
        return run;
    }

    /** The reader that sets the pace. */
    public Reader reader() {
        return reader;
    }

    /** Waits for the current piece and lets the model go on. Returns whether it has more. */
    public boolean step() {
        reader.untilText((sent + 1) * pieceLength);
        holds.get(sent++).release();
        return sent < holds.size();
    }

    /** Lets the model send the rest at once. */
    public void finish() {
        holds.forEach(Hold::release);
    }
}
