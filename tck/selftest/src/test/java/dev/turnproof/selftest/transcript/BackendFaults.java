package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.stream.Stream;

/** Stores that go wrong when the server behind them is killed. */
final class BackendFaults {
    private BackendFaults() {}

    static List<Defect> all() {
        return Stream.of(
                        Defect.of("DUR-309", "the backend keeps nothing", "is missing", s -> new Sound(s) {
                            @Override
                            String name(Key key) {
                                return restarts(shelf) + super.name(key);
                            }
                        }),
                        Defect.of("DUR-309", "a failed append is acknowledged", "is missing", s -> new Sound(s) {
                                    @Override
                                    public void append(Key key, List<Entry> entries) {
                                        try {
                                            super.append(key, entries);
                                        } catch (IllegalStateException onlyLogged) {
                                            // The defect.
                                        }
                                    }
                                })
                                .from("MervinPraison/PraisonAI#3597"),
                        Defect.of("DUR-309", "an outage reads as empty", "is missing", s -> new Sound(s) {
                            @Override
                            public List<Entry> load(Key key) {
                                return ((Shelf.InMemory) shelf).down ? List.of() : super.load(key);
                            }
                        }),
                        Defect.of("DUR-310", "a save is two commands", "expects: [", s -> new Sound(s) {
                            @Override
                            public void save(Key key, List<Entry> entries) {
                                super.save(key, List.of());
                                pause();
                                super.save(key, entries);
                            }

                            @Override
                            public void append(Key key, List<Entry> entries) {
                                save(key, plus(load(key), entries));
                            }
                        }))
                .map(defect -> defect.on(Shape.SERVER))
                .toList();
    }

    private static int restarts(Shelf shelf) {
        return ((Shelf.InMemory) shelf).restarts.get();
    }
}
