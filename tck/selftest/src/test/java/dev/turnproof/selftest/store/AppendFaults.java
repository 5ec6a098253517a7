package dev.turnproof.selftest.store;

import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.SequenceConflictException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Logs that take the wrong appends, or end in the wrong way. */
final class AppendFaults {
    private AppendFaults() {}

    static void addTo(Faults faults) {
        faults.add("a log allows gaps")
                .caughtBy("REV-14", "append 2 to run \"r\" of \"s\" -> done expected: sequence_conflict with 0")
                .in(() -> new SoundEvents() {
                    @Override
                    void check(String id, String run, EventBatch batch) {
                        if (log(id, run).closed()
                                || batch.firstSeq() <= log(id, run).lastSeq()) {
                            super.check(id, run, batch);
                        }
                    }
                });

        faults.add("a refused append burns a number")
                .from("JasperFx/marten#5108")
                .caughtMatching("REV-14", "-> sequence_conflict with 0\\s+2 append 2 .* -> done")
                .in(() -> new SoundEvents() {
                    @Override
                    void check(String id, String run, EventBatch batch) {
                        try {
                            super.check(id, run, batch);
                        } catch (SequenceConflictException e) {
                            save(id, run, new EventPage(log(id, run).events(), e.lastSeq() + 1, false));
                            throw e;
                        }
                    }
                });

        faults.add("a new log takes any first number")
                .caughtBy("REV-15", "-> done expected: sequence_conflict with 0")
                .in(() -> new SoundEvents() {
                    @Override
                    void check(String id, String run, EventBatch batch) {
                        if (log(id, run).lastSeq() > 0) {
                            super.check(id, run, batch);
                        }
                    }
                });

        faults.add("an append that expects an empty log is not checked")
                .from("NEventStore/NEventStore#415")
                .caughtMatching("REV-14", "append 1 .* -> done expected: sequence_conflict")
                .in(() -> new SoundEvents() {
                    @Override
                    void check(String id, String run, EventBatch batch) {
                        if (batch.firstSeq() > 1) {
                            super.check(id, run, batch);
                        }
                    }
                });

        faults.add("a repeated append is stored again")
                .from("spring-ai-community/spring-ai-session#40")
                .caughtBy("REPLAY-05", "-> done expected: sequence_conflict with 2")
                .in(() -> new SoundEvents() {
                    @Override
                    void check(String id, String run, EventBatch batch) {
                        if (!log(id, run).events().containsAll(batch.events())) {
                            super.check(id, run, batch);
                        }
                    }
                });

        faults.add("the numbers of a refused append stay claimed")
                .from("lvlup-sw/exarchos#1228")
                .caughtMatching("REV-14", "-> sequence_conflict with 0\\s+2 append 2 .* -> done")
                .in(() -> new SoundEvents() {
                    private final Set<List<Object>> claimed = new HashSet<>();

                    @Override
                    public void purge(String id) {
                        claimed.removeIf(number -> number.get(0).equals(id));
                        super.purge(id);
                    }

                    @Override
                    public void append(String id, String run, EventBatch batch) {
                        if (claimed.add(List.of(id, run, batch.firstSeq()))
                                || batch.firstSeq() <= log(id, run).lastSeq()) {
                            super.append(id, run, batch);
                        }
                    }
                });

        faults.add("events with the same content are dropped as duplicates")
                .caughtBy("REPLAY-06", "events has 1 item, not")
                .changingEvents(events -> {
                    var seen = new HashSet<Json>();
                    return events.stream()
                            .filter(event -> seen.add(event.json().without("seq")))
                            .toList();
                });

        faults.add("the close flag is lost on a new log")
                .caughtBy("TERM-01", "open expected: 1, last 1, closed")
                .changingBatches(batch -> new EventBatch(batch.events(), batch.close() && batch.firstSeq() > 1));

        faults.add("the numbers are checked before the closed mark")
                .caughtBy("TERM-02", "-> sequence_conflict with 1 expected: run_closed")
                .in(() -> new SoundEvents() {
                    @Override
                    void check(String id, String run, EventBatch batch) {
                        batch.requireFollows(run, log(id, run).lastSeq(), false);
                        super.check(id, run, batch);
                    }
                });

        faults.add("a closed log takes the next number")
                .caughtBy("TERM-02", "-> done expected: run_closed")
                .in(() -> new SoundEvents() {
                    @Override
                    void check(String id, String run, EventBatch batch) {
                        if (batch.firstSeq() != log(id, run).lastSeq() + 1) {
                            super.check(id, run, batch);
                        }
                    }
                });

        faults.add("a refused append still closes the log")
                .caughtBy("TERM-03", "closed expected: 1, last 1, open")
                .in(() -> new SoundEvents() {
                    @Override
                    void check(String id, String run, EventBatch batch) {
                        try {
                            super.check(id, run, batch);
                        } finally {
                            add(id, run, List.of(), batch.close());
                        }
                    }
                });

        faults.add("an event's type closes the log")
                .caughtBy("TERM-05", "-> run_closed expected: done")
                .changingBatches(batch -> new EventBatch(
                        batch.events(),
                        batch.close()
                                || batch.events().stream()
                                        .anyMatch(event -> Json.of("run.completed")
                                                .equals(event.json().get("type")))));

        faults.add("one closed mark serves all runs of a session")
                .caughtBy("TERM-05", "closed expected:")
                .in(() -> new SoundEvents() {
                    @Override
                    EventPage log(String id, String run) {
                        EventPage log = super.log(id, run);
                        return new EventPage(
                                log.events(),
                                log.lastSeq(),
                                logs(id).values().stream().anyMatch(EventPage::closed));
                    }
                });

        faults.add("a purge looks for closed marks under the wrong key")
                .from("langchain-ai/langgraphjs#2208")
                .caughtBy("TERM-06", "-> no events, last 0, closed")
                .caughtMatching("REPLAY-12", "-> (no events, last 0, closed|run_closed) expected:")
                .in(() -> new SoundEvents() {
                    @Override
                    public void purge(String id) {
                        logs(id).forEach((run, log) -> save(id, run, new EventPage(List.of(), 0, log.closed())));
                    }
                });

        faults.add("a purge leaves the counters")
                .caughtBy("REPLAY-10", "-> no events, last 1, open")
                .in(() -> new SoundEvents() {
                    @Override
                    public void purge(String id) {
                        logs(id).forEach((run, log) -> save(id, run, new EventPage(List.of(), log.lastSeq(), false)));
                    }
                });

        faults.add("purging no events is an error")
                .caughtBy("REPLAY-11", "-> not_found expected: done")
                .in(() -> new SoundEvents() {
                    @Override
                    public void purge(String id) {
                        if (logs(id).isEmpty()) {
                            throw new NotFoundException(id);
                        }
                        super.purge(id);
                    }
                });
    }
}
