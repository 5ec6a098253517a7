package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectRefusal;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectSession;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.SessionEdit;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** The life of a session outside its turns. */
public interface EngineSessionRules extends Contract {
    @Tag("catalog")
    @Rule(
            id = "CAT-201",
            text =
                    "The engine's list and pages show each rename, pin and archive, with pinned sessions first and then the newest.",
            cause = "a catalog that is written only when a session is created, or pages that lose an entry",
            phase = Phase.RUNTIME)
    default void catalogFollowsEdits(EngineProbe probe) {
        List<String> ids =
                Stream.of("a", "b", "c", "d").map(name -> created(probe, name)).toList();
        probe.sessions().pin(ids.get(0), true);
        probe.skip(Duration.ofSeconds(1));
        probe.sessions().archive(ids.get(3), true);
        probe.sessions().rename(ids.get(1), "renamed");

        List<String> expected = List.of("a", "renamed", "c");
        probe.expectListed("the list", expected, () -> names(probe.sessions().list()));
        CatalogQuery query = CatalogQuery.first(2).withArchived(false);
        CatalogPage page = probe.sessions().page(query);
        CatalogPage next = probe.sessions().page(query.withCursor(page.nextCursor()));
        Dialogue.expect(
                "the walk over two pages", Dialogue.join(names(page.entries()), names(next.entries())), expected);
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-202",
            text = "The latest session is the reusable one that changed last, whatever is pinned.",
            cause = "the first entry of the catalog is taken, or a turn does not move its session's time",
            phase = Phase.RUNTIME)
    default void latestIsTheLastChanged(EngineProbe probe) {
        assertThat(probe.sessions().latest())
                .as("the latest session of an empty scope")
                .isEmpty();
        String used = created(probe, "used");
        probe.sessions().pin(created(probe, "pinned"), true);
        probe.skip(Duration.ofSeconds(1));
        probe.turns().submit(used, "hello");
        probe.skip(Duration.ofSeconds(1));
        probe.sessions().createOneOff(NewSession.named("one-off"));

        probe.expectListed(
                "the latest session",
                List.of("used"),
                () -> probe.sessions().latest().map(Conversation::name).stream().toList());
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-203",
            text = "A one-off session stays out of the list, and a purge removes only one-offs of the given age.",
            cause = "the retention is not stored, or the purge goes by age alone",
            phase = Phase.RUNTIME)
    default void oneOffsAreHiddenAndPurgedByAge(EngineProbe probe) {
        created(probe, "kept");
        probe.skip(Duration.ofSeconds(1));
        probe.sessions().createOneOff(NewSession.named("old"));
        probe.skip(Duration.ofDays(2));
        probe.sessions().createOneOff(NewSession.named("young"));
        Supplier<List<String>> all =
                () -> names(probe.sessions().page(CatalogQuery.first(10), true).entries());
        probe.expectListed("the list with one-offs", List.of("young", "old", "kept"), all);
        Dialogue.expect("the list", names(probe.sessions().list()), List.of("kept"));

        assertThat(probe.sessions().purgeOneOffs(Duration.ofDays(1)))
                .as("the number purged")
                .isEqualTo(1);

        probe.expectListed("the list with one-offs", List.of("young", "kept"), all);
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-204",
            text =
                    "Only read creates the fallback session, and only in an empty scope; readExisting and require create nothing.",
            cause = "an existence check that goes through the host-facing read",
            phase = Phase.RUNTIME)
    default void onlyReadCreatesTheFallback(EngineProbe probe) {
        String id = probe.id("fallback");
        assertThat(probe.sessions().readExisting(id))
                .as("readExisting in an empty scope")
                .isEmpty();
        expectRefusal("session_not_found", () -> probe.sessions().require(id));

        assertThat(probe.sessions().read(id)).as("read in an empty scope").isPresent();

        probe.expectListed(
                "the list",
                List.of(id),
                () -> probe.sessions().list().stream().map(CatalogEntry::id).toList());
        assertThat(probe.sessions().read(probe.id("another")))
                .as("read in a scope that has a session")
                .isEmpty();
    }

    @Tag("history")
    @Rule(
            id = "HIST-201",
            text = "A history item that the engine cannot read is an error, never a shorter conversation.",
            cause = "items that do not parse are skipped on load, and the next save makes the loss permanent",
            phase = Phase.RUNTIME)
    default void damagedItemIsAnError(EngineProbe probe) {
        String id = probe.newSession("one");
        probe.damage(
                id,
                json -> json.with(
                        "history",
                        JsonArray.of(
                                Stream.concat(Stream.of(Json.of("damaged")), json.array("history").items().stream())
                                        .toList())));

        expectRefusal("corrupt", () -> probe.second().sessions().require(id));
        expectRefusal("corrupt", () -> probe.second().turns().submit(id, "two"));
    }

    @Tag("history")
    @Rule(
            id = "HIST-202",
            text = "A field that this version does not know survives turns and edits.",
            cause = "the session is rebuilt from the known fields when it is written",
            phase = Phase.RUNTIME)
    default void unknownFieldSurvives(EngineProbe probe) {
        String id = probe.newSession();
        probe.rewrite(id, json -> json.with("fromANewerVersion", "kept"));

        probe.second().turns().submit(id, "one");
        probe.second().sessions().rename(id, "renamed");

        assertThat(probe.stored(id).session().json().get("fromANewerVersion"))
                .as("the unknown field")
                .isEqualTo(Json.of("kept"));
    }

    @Tag("revision")
    @Rule(
            id = "REV-201",
            text = "A rename and a pin made during a turn survive it.",
            cause = "the turn saves the whole session from the copy that it read at its start",
            phase = Phase.RUNTIME)
    default void editDuringATurnSurvives(EngineProbe probe) {
        String id = probe.newSession();
        Hold hold = probe.script().holdReply("slow");
        RunRef run = probe.startUntil(id, "slow", hold);

        probe.second().sessions().rename(id, "renamed");
        probe.second().sessions().pin(id, true);
        hold.release();
        expectOutcome(probe.turns().await(run), COMPLETED);

        SessionSummary after = probe.sessions().require(id).summary();
        assertThat(List.<Object>of(after.name(), after.pinned()))
                .as("the name and the pin")
                .containsExactly("renamed", true);
    }

    @Tag("revision")
    @Rule(
            id = "REV-202",
            text = "An edit, reset or delete that names a stale revision gets a conflict and changes nothing.",
            cause = "the expected revision is not passed on, so the last write wins",
            phase = Phase.RUNTIME)
    default void staleEditIsRefused(EngineProbe probe) {
        String id = probe.newSession("one");
        long stale = probe.sessions().require(id).revision();
        Conversation newer = probe.second().sessions().rename(id, "newer");

        expectRefusal(
                "revision_conflict",
                () -> probe.sessions()
                        .edit(id, SessionEdit.NONE.withName("stale").ifRevision(stale)));
        expectRefusal("revision_conflict", () -> probe.sessions().reset(id, stale));
        expectRefusal("revision_conflict", () -> probe.sessions().delete(id, stale));

        expectSession(probe.sessions().require(id), newer);
    }

    /** A second later than the session before it, so that their order is certain. */
    private static String created(EngineProbe probe, String name) {
        probe.skip(Duration.ofSeconds(1));
        return probe.sessions().create(name).id();
    }

    private static List<String> names(List<CatalogEntry> entries) {
        return entries.stream().map(entry -> entry.summary().name()).toList();
    }
}
