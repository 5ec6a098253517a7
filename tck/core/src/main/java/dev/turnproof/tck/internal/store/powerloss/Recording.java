package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.store.powerloss.disk.SimulatedDisk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The workload, run once without a failure: which steps of the disk each write took, and what it left to be read. */
final class Recording {
    /**
     * The state between two writes.
     *
     * @param writes how many came before it
     * @param steps how many steps the disk had taken when the last of them was acknowledged
     */
    record State(int writes, int steps, Contents contents, Map<String, Long> revisions) {}

    final SimulatedDisk disk;

    private final Contents.Reads reads;
    private final Client model;
    private final List<Write> writes = new ArrayList<>();
    private final List<State> states = new ArrayList<>();

    /** Takes over a subject that has just been opened, for the first time, on the disk. */
    Recording(SimulatedDisk disk, int stepsBeforeOpening, Contents.Reads reads, Client subject) {
        this.disk = disk;
        this.reads = reads;
        this.model = newModel();
        Contents empty = reads.fromModel(model, subject);
        states.add(new State(0, stepsBeforeOpening, empty, Map.of()));
        writes.add(Write.OPEN);
        states.add(new State(1, disk.steps(), empty, Map.of()));
    }

    /** Notes a write that the subject has just acknowledged. */
    void add(Write write, Client subject) {
        int steps = disk.steps();
        write.call().accept(model);
        writes.add(write);
        states.add(new State(writes.size(), steps, reads.fromModel(model, subject), subject.revisions()));
    }

    List<State> states() {
        return states;
    }

    /** The write that leads to the state. */
    Write writeBefore(State state) {
        return writes.get(state.writes() - 1);
    }

    Client modelIn(State state) {
        Client earlier = newModel();
        writes.subList(0, state.writes()).forEach(write -> write.call().accept(earlier));
        return earlier;
    }

    List<Step> historyOf(State state) {
        return writes.subList(0, state.writes()).stream()
                .map(write -> new Step("store", write.words(), "ok"))
                .toList();
    }

    private Client newModel() {
        var memory = new MemoryStore();
        return new Client(() -> memory, reads.names().scope());
    }
}
