package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.Capability;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Stores that only a kill shows up. Each costs a few child JVMs, so there are few. */
final class KillFaults {
    private KillFaults() {}

    static void addTo(Faults faults) {
        faults.add("a lock file outlives its holder")
                .caughtBy("DUR-41", "FileAlreadyExistsException")
                .onFiles(() -> new SoundSessions() {
                    @Override
                    void put(String id, Row row) {
                        Path held = Io.unchecked(() -> Files.createFile(store.directory.resolve("held")));
                        super.put(id, row);
                        SoundStore.linger();
                        Io.unchecked(() -> Files.deleteIfExists(held));
                    }
                });

        faults.add("a session is created as an empty row and then filled")
                .caughtBy("DUR-42", "corrupt")
                .onFiles(() -> new SoundSessions() {
                    @Override
                    void put(String id, Row row) {
                        super.put(id, new Row(JsonObject.EMPTY, row.revision()));
                        SoundStore.linger();
                        super.put(id, row);
                    }
                });

        faults.add("the last number is committed before the events")
                .caughtBy("DUR-43", "No order of these calls")
                .onFiles(() -> new SoundEvents() {
                    @Override
                    void save(String id, String run, EventPage log) {
                        super.save(id, run, new EventPage(log(id, run).events(), log.lastSeq(), false));
                        SoundStore.linger();
                        super.save(id, run, log);
                    }
                });

        faults.add("the first events of a batch are committed one by one")
                .caughtBy("DUR-43", "No order of these calls")
                .onFiles(() -> new SoundEvents() {
                    @Override
                    void add(String id, String run, List<StoredEvent> events, boolean close) {
                        for (StoredEvent event : first(6, events)) {
                            super.add(id, run, List.of(event), false);
                            SoundStore.linger();
                        }
                        super.add(id, run, events.subList(Math.min(6, events.size()), events.size()), close);
                    }
                });

        faults.add("content is written under its final name")
                .caughtBy("DUR-44", "with 0 bytes <- impossible")
                .onFiles(() -> new SoundArtifacts() {
                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        super.save(id, artifact, new byte[0]);
                        SoundStore.linger();
                        super.save(id, artifact, content);
                    }
                });

        faults.add("a put claims its id first, and a kill leaves the claim")
                .caughtBy("DUR-44", "already_exists")
                .onFiles(() -> new SoundArtifacts() {
                    @Override
                    boolean exists(String id, String artifactId) {
                        return super.exists(id + " claims", artifactId);
                    }

                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        super.save(id + " claims", artifact, new byte[0]);
                        SoundStore.linger();
                        super.save(id, artifact, content);
                    }

                    @Override
                    public void purge(String id) {
                        super.purge(id + " claims");
                        super.purge(id);
                    }
                });

        faults.add("an upload in parts is listed before its last part")
                .caughtBy("DUR-44", "with 5,242,880 bytes <- impossible")
                .onFiles(() -> new SoundArtifacts() {
                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        if (content.length > 5 << 20) {
                            super.save(id, artifact, Arrays.copyOf(content, 5 << 20));
                        }
                        super.save(id, artifact, content);
                    }
                });
        faults.add("a purge deletes its files one by one")
                .caughtBy("DUR-45", "No order of these calls")
                .onFiles(() -> new SoundStore() {
                    @Override
                    SoundEvents newEvents() {
                        return new SoundEvents() {
                            @Override
                            void drop(String id) {
                                dropOneByOne(this, id);
                            }
                        };
                    }

                    @Override
                    SoundArtifacts newArtifacts() {
                        return new SoundArtifacts() {
                            @Override
                            void drop(String id) {
                                dropOneByOne(this, id);
                            }
                        };
                    }
                });

        faults.add("only a clean shutdown saves anything")
                .from("langchain-ai/langgraph#8298")
                .caughtMatching("DUR-46", "(?s)\\(the process is killed\\).* expected:")
                .lacking(Capability.SHARED, Capability.MULTI_PROCESS)
                .onFiles(() -> new SoundStore() {
                    private Tables files;

                    @Override
                    void open() {
                        files = tables;
                        tables = Tables.inMemory();
                        copy(files, tables);
                    }

                    @Override
                    public void close() {
                        copy(tables, files);
                    }
                });
    }

    private static <V> void dropOneByOne(SoundPort<Map<String, V>> port, String id) {
        var rest = new LinkedHashMap<>(port.get(id).orElse(Map.of()));
        for (String name : List.copyOf(rest.keySet())) {
            rest.remove(name);
            port.put(id, rest);
            SoundStore.linger();
        }
    }

    private static void copy(Tables from, Tables to) {
        copy(from.sessions(), to.sessions());
        copy(from.logs(), to.logs());
        copy(from.shelves(), to.shelves());
    }

    private static <V> void copy(Table<V> from, Table<V> to) {
        to.keys().forEach(to::remove);
        from.keys().forEach(key -> to.put(key, from.get(key).orElseThrow()));
    }
}
