package dev.turnproof.selftest.store;

import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Logs that give back other events than they took. */
final class ReplayFaults {
    private ReplayFaults() {}

    static void addTo(Faults faults) {
        faults.add("numbers are sorted as text")
                .caughtBy("REPLAY-01", "events is out of order")
                .changingEvents(events -> events.stream()
                        .sorted(Comparator.comparing(event -> String.valueOf(event.seq())))
                        .toList());

        faults.add("the events of one batch tie and come back in any order")
                .from("openai/openai-agents-python#1900")
                .caughtBy("REPLAY-01", "events is out of order")
                .in(() -> new SoundEvents() {
                    @Override
                    void add(String id, String run, List<StoredEvent> events, boolean close) {
                        super.add(id, run, Rewrite.reversed(events), close);
                    }
                });

        faults.add("events are sorted by an id with a random tail")
                .from("modelcontextprotocol/typescript-sdk#1978")
                .caughtBy("REPLAY-01", "events is out of order")
                .changingEvents(events -> events.stream()
                        .sorted(Comparator.comparing(
                                event -> UUID.nameUUIDFromBytes(event.json().toBytes())))
                        .toList());

        faults.add("a run's id is parsed back at the first underscore")
                .from("modelcontextprotocol/typescript-sdk#1978")
                .caughtBy("SCOPE-35", "run \"id_1\" of \"s\" -> sequence_conflict with 1 expected: done")
                .in(() -> new SoundEvents() {
                    @Override
                    String runKey(String run) {
                        return run.split("_", -1)[0];
                    }
                });

        faults.add("an unknown log is an error")
                .caughtBy("REPLAY-02", "-> not_found expected: no events")
                .in(() -> new SoundEvents() {
                    @Override
                    public EventPage read(String id, String run, long afterSeq, int limit) {
                        if (log(id, run).lastSeq() == 0) {
                            throw new NotFoundException(run);
                        }
                        return super.read(id, run, afterSeq, limit);
                    }
                });

        faults.add("the cursor is inclusive")
                .caughtBy("REPLAY-03", "-> 1, last")
                .in(() -> new SoundEvents() {
                    @Override
                    public EventPage read(String id, String run, long afterSeq, int limit) {
                        return super.read(id, run, afterSeq - 1, limit);
                    }
                });

        faults.add("a page is taken from the end of the log")
                .caughtBy("REPLAY-03", "expected: 1, last")
                .in(() -> new SoundEvents() {
                    @Override
                    List<StoredEvent> page(List<StoredEvent> after, int limit) {
                        return last(limit, after);
                    }
                });

        faults.add("the cursor is cut to 32 bits")
                .caughtBy("REPLAY-04", "after 4294967297 -> 2, last 2, open expected: no events")
                .in(() -> new SoundEvents() {
                    @Override
                    public EventPage read(String id, String run, long afterSeq, int limit) {
                        return super.read(id, run, afterSeq % (1L << 32), limit);
                    }
                });

        faults.add("the last number is taken from the cursor")
                .caughtBy("REPLAY-04", "-> no events, last 4")
                .in(() -> new SoundEvents() {
                    @Override
                    public EventPage read(String id, String run, long afterSeq, int limit) {
                        EventPage page = super.read(id, run, afterSeq, limit);
                        return new EventPage(page.events(), Math.max(afterSeq, page.lastSeq()), page.closed());
                    }
                });

        faults.add("heartbeats are not kept")
                .caughtBy("REPLAY-07", "is missing at 0")
                .changingEvents(events -> events.stream()
                        .filter(event ->
                                !Json.of("heartbeat").equals(event.json().get("type")))
                        .toList());

        faults.add("a replay has the events of the session's other runs")
                .from("microsoft/ai-agents-for-beginners#724")
                .caughtBy("REPLAY-08", "is surplus")
                .in(() -> new SoundEvents() {
                    @Override
                    public EventPage read(String id, String run, long afterSeq, int limit) {
                        return withEvents(
                                log(id, run),
                                page(
                                        logs(id).values().stream()
                                                .flatMap(log -> log.events().stream())
                                                .filter(event -> event.seq() > afterSeq)
                                                .toList(),
                                        limit));
                    }
                });

        faults.add("a log is keyed by its run alone")
                .caughtBy("REPLAY-08", "-> sequence_conflict with 1 expected: done")
                .in(() -> new SoundEvents() {
                    @Override
                    Key key(String id) {
                        return super.key("any");
                    }
                });

        faults.add("events before the cursor are trimmed as delivered")
                .caughtBy("REPLAY-09", "-> no events, last 1, open expected: 1, last 1")
                .in(() -> new SoundEvents() {
                    @Override
                    public EventPage read(String id, String run, long afterSeq, int limit) {
                        if (log(id, run).lastSeq() > 0) {
                            save(id, run, super.read(id, run, afterSeq, Integer.MAX_VALUE));
                        }
                        return super.read(id, run, afterSeq, limit);
                    }
                });

        faults.add("only the page with the last event says closed")
                .caughtBy("TERM-04", "open expected: 1, last 2, closed")
                .in(() -> new SoundEvents() {
                    @Override
                    public EventPage read(String id, String run, long afterSeq, int limit) {
                        EventPage page = super.read(id, run, afterSeq, limit);
                        return new EventPage(
                                page.events(), page.lastSeq(), page.closed() && afterSeq + limit >= page.lastSeq());
                    }
                });

        faults.add("a quiet log expires while others are written")
                .from("aegra/aegra#598")
                .caughtBy("DUR-07", "-> no events, last 0, open expected: 1")
                .in(() -> new SoundEvents() {
                    @Override
                    void put(String id, Map<String, EventPage> logs) {
                        super.put(id, logs);
                        List<Key> writes = kept("writes", ArrayList::new);
                        writes.add(key(id));
                        table().keys().stream()
                                .filter(key -> !last(15, writes).contains(key))
                                .forEach(table()::remove);
                    }
                });
    }
}
