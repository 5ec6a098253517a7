package dev.turnproof.tck.internal.projection;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.projection.ProjectionFixture;
import dev.turnproof.tck.projection.Projector;
import dev.turnproof.tck.projection.Request;
import dev.turnproof.tck.projection.ViewField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Feeds one new client, and throws a {@link Violation} with the history at its first wrong step. */
final class Observer {
    private record Seen(Arrival arrival, JsonObject view, List<Request> requests) {}

    private final Trial trial;
    private final String caseName;
    private final Projector projector;
    private final Set<ViewField> fields;
    private final List<Seen> history = new ArrayList<>();
    private final Map<String, JsonObject> shown = new LinkedHashMap<>();

    Observer(Trial trial, ProjectionFixture fixture, String caseName) {
        this.trial = trial;
        this.caseName = caseName;
        this.projector = trial.watch(() -> "open", fixture::open);
        this.fields = fixture.shows();
    }

    /** Checks the view of the arrival's session, and that no other session's has changed. */
    List<Request> deliver(Arrival arrival) {
        List<Request> requests = accept(arrival);
        JsonObject view = view(arrival.sessionId());
        shown.put(arrival.sessionId(), view);
        history.add(new Seen(arrival, view, requests));
        expectOneOf(arrival.views());
        shown.forEach((sessionId, before) -> {
            if (!sessionId.equals(arrival.sessionId())) {
                Difference.between("view", before, view(sessionId)).ifPresent(difference -> {
                    throw broken("An event of another session changed " + sessionId + ": " + difference + ".");
                });
            }
        });
        return requests;
    }

    /** Checks the view after the last arrival. */
    void expectOneOf(List<JsonObject> views) {
        JsonObject view = history.get(history.size() - 1).view();
        if (views.stream().noneMatch(right -> Views.only(fields, right).equals(view))) {
            JsonObject expected = Views.only(fields, views.get(0));
            throw broken("After the last step, "
                    + Difference.between("view", expected, view).orElseThrow() + ".");
        }
    }

    Violation broken(String problem) {
        List<Step> steps = history.stream().map(Observer::step).toList();
        return new Violation(Evidence.of(problem + " Case: " + caseName + ".").withSteps(steps));
    }

    private List<Request> accept(Arrival arrival) {
        try {
            return watched(arrival::label, () -> projector.accept(arrival.sessionId(), arrival.text()));
        } catch (SubjectThrew e) {
            if (arrival.malformed()) {
                return List.of();
            }
            throw broken("The client threw on " + arrival.label() + ": " + e.getMessage());
        }
    }

    private JsonObject view(String sessionId) {
        try {
            return Views.only(fields, watched(() -> "view", () -> projector.view(sessionId)));
        } catch (SubjectThrew e) {
            throw broken("The client threw when asked for its view: " + e.getMessage());
        }
    }

    private <T> T watched(Supplier<String> what, Supplier<T> call) {
        return trial.watch(what, () -> {
            try {
                return call.get();
            } catch (Exception e) {
                throw new SubjectThrew(e);
            }
        });
    }

    private static Step step(Seen seen) {
        var observed = new StringBuilder();
        Json status = seen.view().get("status");
        Json text = seen.view().get("text");
        observed.append(status == null ? "" : Show.json(status).replace("\"", ""));
        observed.append(text == null ? "" : " " + Show.json(text));
        seen.requests().forEach(request -> observed.append(", asks: ").append(request));
        return new Step(seen.arrival().sessionId(), seen.arrival().label(), observed.toString());
    }

    /** Tells the subject's exceptions from the harness's own. */
    private static final class SubjectThrew extends RuntimeException {
        private static final long serialVersionUID = 1L;

        SubjectThrew(Exception cause) {
            super(Show.error(cause), cause);
        }
    }
}
