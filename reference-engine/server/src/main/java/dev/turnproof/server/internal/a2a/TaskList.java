package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.ScopedEngine;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** {@code ListTasks}: filters, sorts and pages the tasks of a context or of the whole scope. */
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

    private final Optional<TaskState> state;
    private final Instant since;
    private final NavigableSet<Place> found = new TreeSet<>();

    private TaskList(JsonObject params) {
        this.state = Params.text(params, "status")
                .filter(name -> !name.equals("TASK_STATE_UNSPECIFIED"))
                .map(TaskState::parse);
        this.since = params.optional("statusTimestampAfter", TaskList::time).orElse(Instant.MIN);
    }

    static JsonObject page(ScopedEngine engine, TaskIndex index, JsonObject params) {
        long size = Params.number(params, "pageSize", 1, LARGEST_PAGE).orElse(DEFAULT_PAGE);
        long historyLength = Params.historyLength(params);
        boolean withArtifacts = Params.flag(params, "includeArtifacts");
        Optional<Place> after = Params.text(params, "pageToken").map(Place::parse);
        var list = new TaskList(params);
        Params.text(params, "contextId")
                .map(id -> engine.sessions()
                        .readExisting(id)
                        .map(session -> TaskIndex.itemsOf(engine, session))
                        .orElse(List.of()))
                .orElseGet(() -> index.all(engine))
                .forEach(list::add);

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

    private void add(TaskIndex.Item task) {
        if (state.orElse(task.state()) == task.state() && !task.time().isBefore(since)) {
            found.add(new Place(task.time(), task.id().toString()));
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
