package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.transcript.probe.SampleEntries;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.Transcripts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A correct store with every ability. A fault overrides one of its methods. */
class Sound implements Transcripts {
    /** @param traits which decide whether transcripts are created, and how many messages they keep */
    record Setting(Shelf shelf, Shelf states, Traits traits, Path directory) {}

    final Setting setting;
    final Shelf shelf;

    Sound(Setting setting) {
        this.setting = setting;
        this.shelf = setting.shelf();
    }

    String name(Key key) {
        return JsonArray.of(SampleEntries.join(key.scope(), List.of(key.id())), Json::of)
                .toString();
    }

    Row get(Key key) {
        return shelf.get(name(key)).map(Row::decode).orElse(Row.none(key));
    }

    void put(Row row) {
        shelf.put(name(row.key()), row.encode());
    }

    void change(Key key, UnaryOperator<Row> change) {
        shelf.locked(() -> {
            put(change.apply(get(key)));
            return true;
        });
    }

    Row writable(Row row) {
        if (!row.exists() && setting.traits().has(Ability.CREATE)) {
            throw new IllegalArgumentException("no such transcript");
        }
        return row;
    }

    List<Entry> plus(List<Entry> held, List<Entry> more) {
        Set<String> ids = held.stream().map(Entry::id).collect(Collectors.toSet());
        return SampleEntries.join(
                held, more.stream().filter(entry -> !ids.contains(entry.id())).toList());
    }

    List<Entry> window(List<Entry> all) {
        int from = Math.max(0, all.size() - setting.traits().window());
        return all.stream()
                .skip(from)
                .dropWhile(entry -> from > 0 && entry.message().role() == Role.TOOL)
                .toList();
    }

    boolean isCurrent(Row row, long version) {
        return row.version() == version;
    }

    @Override
    public void create(Key key) {
        change(key, row -> row.exists() ? row : row.holding(List.of()));
    }

    @Override
    public List<Entry> load(Key key) {
        return get(key).entries();
    }

    @Override
    public void save(Key key, List<Entry> entries) {
        change(key, row -> writable(row).holding(window(entries)));
    }

    @Override
    public void append(Key key, List<Entry> entries) {
        change(key, row -> writable(row).holding(window(plus(row.entries(), entries))));
    }

    @Override
    public void delete(Key key) {
        change(key, row -> Row.none(key).at(row.version() + 1));
    }

    @Override
    public List<String> list(List<String> scope) {
        return rows().filter(row -> row.key().scope().equals(scope))
                .map(row -> row.key().id())
                .toList();
    }

    Stream<Row> rows() {
        return shelf.all().stream().map(Row::decode).filter(Row::exists);
    }

    @Override
    public List<Entry> latest(Key key, int count) {
        List<Entry> all = load(key);
        return all.subList(Math.max(0, all.size() - count), all.size());
    }

    @Override
    public List<Entry> since(Key key, Instant time, int count) {
        List<Entry> later =
                load(key).stream().filter(entry -> entry.time().isAfter(time)).toList();
        return later.subList(Math.max(0, later.size() - count), later.size());
    }

    @Override
    public List<Entry> loadInPages(Key key, int pageSize) {
        return load(key);
    }

    @Override
    public Handle hold(Key key) {
        return entry -> append(key, List.of(entry));
    }

    @Override
    public long version(Key key) {
        return get(key).version();
    }

    @Override
    public boolean saveIf(Key key, List<Entry> entries, long version) {
        return shelf.locked(() -> {
            Row row = writable(get(key));
            if (!isCurrent(row, version)) {
                return false;
            }
            List<Entry> leaving = row.entries().stream()
                    .filter(entry -> !entries.contains(entry))
                    .toList();
            put(row.holding(entries).archiving(SampleEntries.join(row.archive(), leaving)));
            return true;
        });
    }

    @Override
    public List<Entry> archived(Key key) {
        return get(key).archive();
    }

    /** Widens the gap between two steps that should have been one. */
    static void pause() {
        LockSupport.parkNanos(3_000_000);
    }
}
