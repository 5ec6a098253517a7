package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Times;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.engine.ScopedEngine;
import java.lang.ref.SoftReference;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One scope's tasks. Turns have no index in the store, so it remembers those of each idle session, and reads the session
 * again only when the catalog shows another revision. It forgets them when the heap runs short.
 */
public final class TaskIndex {
    /** What a list filters and sorts by. */
    record Item(TaskId id, TaskState state, Instant time) {}

    private record Idle(long revision, List<Item> items) {}

    private volatile SoftReference<Map<String, Idle>> remembered = new SoftReference<>(Map.of());

    List<Item> all(ScopedEngine engine) {
        Map<String, Idle> before = Objects.requireNonNullElse(remembered.get(), Map.of());
        var now = new HashMap<String, Idle>();
        var items = new ArrayList<Item>();
        String cursor = null;
        do {
            CatalogPage page = engine.sessions()
                    .page(CatalogQuery.first(Limits.CATALOG_PAGE).withCursor(cursor));
            for (CatalogEntry entry : page.entries()) {
                Idle known = before.get(entry.id());
                if (known != null && known.revision() == entry.revision()) {
                    now.put(entry.id(), known);
                    items.addAll(known.items());
                    continue;
                }
                Optional<Conversation> read = engine.sessions().readExisting(entry.id());
                List<Item> found = read.map(session -> itemsOf(engine, session)).orElse(List.of());
                // An open task changes state in its log, at the same revision.
                read.filter(session ->
                                session.activeTurn() == null && session.queue().isEmpty())
                        .ifPresent(session -> now.put(entry.id(), new Idle(session.revision(), found)));
                items.addAll(found);
            }
            cursor = page.nextCursor();
        } while (cursor != null);
        remembered = new SoftReference<>(now);
        return items;
    }

    static List<Item> itemsOf(ScopedEngine engine, Conversation session) {
        Stream<Item> ended = session.turns().stream()
                .map(turn ->
                        new Item(new TaskId(session.id(), turn.id()), TaskState.of(turn.outcome()), turn.endedAt()));
        Stream<Item> open = Stream.concat(Stream.ofNullable(session.activeTurn()), session.queue().stream())
                .map(turn -> {
                    TaskProgress now = Task.read(engine.runs(), new TaskId(session.id(), turn.id()))
                            .progress();
                    return new Item(
                            now.id(),
                            now.state(),
                            now.status().optional("timestamp", Times::read).orElse(turn.acceptedAt()));
                });
        return Stream.concat(ended, open).toList();
    }
}
