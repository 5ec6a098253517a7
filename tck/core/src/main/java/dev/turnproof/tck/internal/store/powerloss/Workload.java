package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.harness.check.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Every kind of write on every port that the store offers, in sizes around a sector, a page and a buffer. */
final class Workload {
    private static final int SMALL = 40;
    private static final int SECTORS = 1_500;
    private static final int PAGES = 9_000;

    private final Trial trial;
    private final Names names;
    private final Set<Port> ports;
    private final Writes writes;

    Workload(Trial trial, Names names, Set<Port> ports) {
        this.trial = trial;
        this.names = names;
        this.ports = ports;
        this.writes = new Writes(names, trial.random());
    }

    List<Write> fromEmpty() {
        var all = new ArrayList<Write>();
        if (ports.contains(Port.SESSIONS)) {
            addSessions(all);
        }
        if (ports.contains(Port.EVENTS)) {
            addEvents(all);
        }
        if (ports.contains(Port.ARTIFACTS)) {
            addArtifacts(all);
        }
        all.add(Write.CLOSE);
        return all;
    }

    /** One more write of each session, each open log and the artifacts, given a model in the same state. */
    List<Write> following(Client model) {
        var all = new ArrayList<Write>();
        if (ports.contains(Port.SESSIONS)) {
            // Creates go first: other writes could carry a counter that fell back past a deleted session's revision.
            var absent = names.sessions().stream()
                    .filter(id -> model.sessions().read(id).isEmpty())
                    .toList();
            absent.forEach(id -> all.add(writes.create(id, SMALL)));
            names.sessions().stream()
                    .filter(id -> !absent.contains(id))
                    .forEach(id -> all.add(writes.append(id, SMALL, 0)));
        }
        if (ports.contains(Port.EVENTS)) {
            for (String run : names.runs()) {
                EventPage log = model.events().read(names.owner(), run, 0, 1);
                if (!log.closed()) {
                    all.add(writes.appendEvents(run, log.lastSeq() + 1, 1, false));
                }
            }
        }
        if (ports.contains(Port.ARTIFACTS)) {
            names.artifacts().stream()
                    .filter(id -> model.artifacts().read(names.owner(), id).isEmpty())
                    .findFirst()
                    .ifPresent(id -> all.add(writes.put(id, SMALL)));
        }
        return all;
    }

    /** Removes all that a model in the same state holds. */
    List<Write> removals(Client model) {
        var all = new ArrayList<Write>();
        if (ports.contains(Port.SESSIONS)) {
            names.sessions().stream()
                    .filter(id -> model.sessions().read(id).isPresent())
                    .forEach(id -> all.add(writes.delete(id)));
        }
        if (ports.contains(Port.EVENTS)) {
            all.add(writes.purgeEvents());
        }
        if (ports.contains(Port.ARTIFACTS)) {
            all.add(writes.purgeArtifacts());
        }
        return all;
    }

    private void addSessions(List<Write> all) {
        String a = names.sessions().get(0);
        String b = names.sessions().get(1);
        all.addAll(List.of(
                writes.create(a, SECTORS),
                writes.update(a, SECTORS),
                writes.append(a, SECTORS, 0),
                writes.list(),
                writes.create(b, PAGES),
                Write.CLOSE,
                Write.OPEN,
                writes.append(a, SMALL, 0),
                writes.update(b, SMALL),
                writes.delete(a),
                writes.list(),
                writes.create(a, SMALL)));
        // Superseded heads pile up until a store that reclaims them has done so.
        int headBytes = Math.min(
                trial.claims().limits().recordBytes() / 4, trial.effort().pick(4_000, 24_000, 24_000));
        for (int i = trial.effort().pick(0, 7, 14); i > 0; i--) {
            all.add(writes.append(b, SMALL, headBytes));
        }
        Random random = trial.random();
        for (int i = trial.effort().pick(0, 2, 40); i > 0; i--) {
            String id = random.nextBoolean() ? a : b;
            all.add(writes.update(id, random.nextInt(PAGES)));
            all.add(writes.append(id, random.nextInt(SECTORS), 0));
        }
        all.add(writes.update(b, SMALL));
        all.add(writes.delete(b));
        all.add(writes.append(a, SMALL, 0));
    }

    private void addEvents(List<Write> all) {
        String first = names.runs().get(0);
        all.addAll(List.of(
                writes.appendEvents(first, 1, 2, false),
                writes.appendEvents(first, 3, 12, false),
                writes.appendEvents(first, 15, 2, true),
                writes.appendEvents(names.runs().get(1), 1, 1, true),
                writes.purgeEvents()));
        for (int seq = 1; seq <= trial.effort().pick(1, 3, 30); seq++) {
            all.add(writes.appendEvents(first, seq, 1, false));
        }
    }

    private void addArtifacts(List<Write> all) {
        int large =
                Math.min(trial.claims().limits().artifactBytes(), trial.effort().pick(PAGES, 70_000, 300_000));
        all.addAll(List.of(
                writes.put(names.artifacts().get(1), SECTORS),
                writes.put(names.artifacts().get(0), large),
                writes.purgeArtifacts(),
                writes.put(names.artifacts().get(0), 0)));
    }
}
