package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.stock.Stock.ADK_MEMORY;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.adk.events.Event;
import com.google.adk.events.EventActions;
import com.google.adk.sessions.GetSessionConfig;
import com.google.adk.sessions.InMemorySessionService;
import com.google.adk.sessions.Session;
import com.google.adk.sessions.SessionKey;
import com.google.adk.sessions.State;
import java.util.Map;

/** What the kit reports of Google ADK, shown without the kit. */
public class AdkFindingsTest {
    private static final SessionKey KEY = new SessionKey("app", "user", "id");

    private final InMemorySessionService service = new InMemorySessionService();

    @Finding(
            title = "With two copies of a session, the second append erases the first",
            note = "`appendEvent` stores the caller's whole `Session` object. Two overlapping runs each hold one.",
            rules = {"REV-301", "REV-312", "REV-321", "REV-325"},
            on = ADK_MEMORY)
    void secondAppendErasesTheFirst() {
        Session one = create(KEY);
        Session other = get();

        append(one, "first");
        append(other, "second");

        assertThat(get().events()).extracting(Event::id).containsExactly("second");
    }

    @Finding(
            title = "An append brings a deleted session back",
            note = "`appendEvent` does not check that the session exists, and stores the old events with the new one.",
            rules = {"REV-302", "REV-305", "REV-324"},
            on = ADK_MEMORY)
    void appendUndoesDelete() {
        Session session = append(create(KEY), "secret");
        service.deleteSession(KEY).blockingAwait();

        append(session, "late");

        assertThat(get().events()).extracting(Event::id).containsExactly("secret", "late");
    }

    @Finding(
            title = "Creating a session with an id that is taken wipes it",
            note = "`createSession` puts a new session in its place without looking.",
            rules = "REV-304",
            on = ADK_MEMORY)
    void createWipes() {
        append(create(KEY), "first");

        create(KEY);

        assertThat(get().events()).isEmpty();
    }

    @Finding(
            title = "Creating `\"id \"` wipes the session `\"id\"`",
            note =
                    "`createSession` trims the id, and the other methods do not. Only the same app and user are affected.",
            restsOn = Finding.DISTINCT_IDS,
            rules = "SCOPE-303",
            on = ADK_MEMORY)
    void createTrims() {
        append(create(KEY), "first");

        create(new SessionKey("app", "user", "id "));

        assertThat(get().events()).isEmpty();
    }

    @Finding(
            title = "Changing a loaded event changes the stored one",
            note = "`getSession` copies the list, but not the events in it, which have setters.",
            rules = "HIST-308",
            on = ADK_MEMORY)
    void eventsAreShared() {
        append(create(KEY), "first");

        get().events().get(0).setId("changed");

        assertThat(get().events()).extracting(Event::id).containsExactly("changed");
    }

    @Finding(
            title = "A repeated append doubles the event",
            note = "Event ids are not compared.",
            rules = "HIST-310",
            on = ADK_MEMORY)
    void retryDoubles() {
        append(append(create(KEY), "same"), "same");

        assertThat(get().events()).hasSize(2);
    }

    @Finding(
            title = "State under `temp:` is stored",
            note = "A later `getSession` still shows it.",
            promise =
                    "`BaseSessionService.appendEvent`: \"State delta keys starting with `State.TEMP_PREFIX` are ignored during state updates.\"",
            rules = "HIST-370",
            on = ADK_MEMORY)
    void temporaryStateIsKept() {
        change(create(KEY), "temp:draft", "a");

        assertThat(get().state()).containsEntry("temp:draft", "a");
    }

    @Finding(
            title = "A shared value that one session removes stays in another",
            note =
                    "An append copies the values under `app:` and `user:` into the stored session, where no removal reaches them.",
            rules = "HIST-371",
            on = ADK_MEMORY)
    void removedStateStays() {
        change(create(KEY), "app:city", "Rome");

        change(create(new SessionKey("app", "user", "other")), "app:city", State.REMOVED);

        assertThat(get().state()).containsEntry("app:city", "Rome");
    }

    @Finding(
            title = "A partial event changes the state",
            note = "The event itself is left out, but its state delta has been applied by then.",
            promise =
                    "`BaseSessionService.appendEvent`: a partial event \"is returned directly without modifying the session state or event list.\"",
            rules = "HIST-374",
            on = ADK_MEMORY)
    void partialEventChangesState() {
        Session session = create(KEY);
        EventActions actions =
                EventActions.builder().stateDelta(Map.of("city", "Oslo")).build();
        service.appendEvent(
                        session,
                        Event.builder()
                                .id("piece")
                                .author("agent")
                                .partial(true)
                                .actions(actions)
                                .build())
                .ignoreElement()
                .blockingAwait();

        assertThat(get().state()).containsEntry("city", "Oslo");
    }

    @Finding(
            title = "An append to a session that was read with `numRecentEvents` erases the earlier events",
            note =
                    "`appendEvent` stores the caller's `Session` object, which holds only the events that were asked for.",
            restsOn =
                    "The kit expects that an append removes nothing. The Javadoc does not say which `Session` objects may be appended to.",
            rules = "REV-310",
            on = ADK_MEMORY)
    void trimmedCopyErasesTheRest() {
        append(append(create(KEY), "first"), "second");
        append(
                service.getSession(
                                KEY,
                                GetSessionConfig.builder().numRecentEvents(1).build())
                        .blockingGet(),
                "third");

        assertThat(get().events()).extracting(Event::id).containsExactly("second", "third");
    }

    @Finding(
            title = "Values under `user:` and `app:` that are given to `createSession` are not shared",
            note = "Only a state delta is divided by its prefixes.",
            rules = "HIST-375",
            on = ADK_MEMORY)
    void firstStateIsNotShared() {
        var unused = service.createSession(new SessionKey("app", "user", "other"), Map.of("user:city", "Oslo"))
                .blockingGet();

        assertThat(create(KEY).state()).isEmpty();
    }

    private void change(Session session, String name, Object value) {
        EventActions actions =
                EventActions.builder().stateDelta(Map.of(name, value)).build();
        service.appendEvent(
                        session,
                        Event.builder().id(name).author("user").actions(actions).build())
                .ignoreElement()
                .blockingAwait();
    }

    private Session create(SessionKey key) {
        return service.createSession(key).blockingGet();
    }

    private Session get() {
        return service.getSession(KEY, null).blockingGet();
    }

    private Session append(Session session, String eventId) {
        service.appendEvent(session, Event.builder().id(eventId).author("user").build())
                .ignoreElement()
                .blockingAwait();
        return session;
    }
}
