package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.engine.ScopedEngine;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** {@code ListTasks}. Turns have no index of their own, so without a context it reads every session of the scope. */
final class TaskList {

    private static final long DEFAULT_PAGE = 50;
    private static final long LARGEST_PAGE = 100;

    /** A task's place in the list, which is also the token of the page after it. */
    private record Place(Instant time, String taskId) implements Comparable<Place> {
        static Place parse(String token) {
            String[] parts = token.split(" ", 2);
            if (parts.length < 2) {
                throw new JsonException("field \"pageToken\" is not from an earlier page");
            }
            return new Place(Times.parse(parts[0]), parts[1]);
        }

        String token() {
            return Times.format(time) + " " + taskId;
        }

        @Override
        public int compareTo(Place other) {
            int newestFirst = other.time.compareTo(time);
            return newestFirst == 0 ? taskId.compareTo(other.taskId) : newestFirst;
        }
    }

    private final ScopedEngine engine;
    private final Optional<TaskState> state;
    private final Instant since;
    private final NavigableSet<Place> found = new TreeSet<>();

    private TaskList(ScopedEngine engine, JsonObject params) {
        this.engine = engine;
        this.state = Params.text(params, "status")
                .filter(name -> !name.equals("TASK_STATE_UNSPECIFIED"))
                .map(TaskState::parse);
        this.since = params.optional("statusTimestampAfter", TaskList::time).orElse(Instant.MIN);
    }

    static JsonObject page(ScopedEngine engine, JsonObject params) {
        long size = Params.number(params, "pageSize", 1, LARGEST_PAGE).orElse(DEFAULT_PAGE);
        long historyLength = Params.historyLength(params);
        boolean withArtifacts = Params.flag(params, "includeArtifacts");
        Optional<Place> after = Params.text(params, "pageToken").map(Place::parse);
        var list = new TaskList(engine, params);
        Params.text(params, "contextId").ifPresentOrElse(list::addSession, list::addEverySession);

        NavigableSet<Place> rest =
                after.map(place -> list.found.tailSet(place, false)).orElse(list.found);
        List<Place> page = rest.stream().limit(size).toList();
        return JsonObject.EMPTY
                .with(
                        "tasks",
                        JsonArray.of(
                                page,
                                place -> Task.read(engine.runs(), TaskId.parse(place.taskId()))
                                        .toJson(historyLength, withArtifacts)))
                .with(
                        "nextPageToken",
                        rest.size() > size ? page.get(page.size() - 1).token() : "")
                .with("pageSize", size)
                .with("totalSize", list.found.size());
    }

    private void addEverySession() {
        String cursor = null;
        do {
            CatalogPage page = engine.sessions()
                    .page(CatalogQuery.first(Limits.CATALOG_PAGE).withCursor(cursor));
            page.entries().forEach(entry -> addSession(entry.id()));
            cursor = page.nextCursor();
        } while (cursor != null);
    }

    private void addSession(String id) {
        engine.sessions().readExisting(id).ifPresent(session -> {
            session.turns()
                    .forEach(turn -> add(new TaskId(id, turn.id()), TaskState.of(turn.outcome()), turn.endedAt()));
            Stream.concat(Stream.ofNullable(session.activeTurn()), session.queue().stream())
                    .forEach(open -> {
                        TaskProgress now = Task.read(engine.runs(), new TaskId(id, open.id()))
                                .progress();
                        add(
                                now.id(),
                                now.state(),
                                now.status().optional("timestamp", Times::read).orElse(open.acceptedAt()));
                    });
        });
    }

    private void add(TaskId id, TaskState now, Instant time) {
        if (state.orElse(now) == now && !time.isBefore(since)) {
            found.add(new Place(time, id.toString()));
        }
    }

    private static Instant time(Json value) {
        try {
            return Instant.parse(value.asString());
        } catch (DateTimeException e) {
            throw new JsonException("expected a time such as 2027-01-02T03:04:05Z", e);
        }
    }
}
