package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.runtime.Activity;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Who takes a step, in which session and through which instance. Whatever a stranger asks for may be refused. */
record StoryCaller(String session, Who who, boolean second) {
    enum Who {
        OWNER,
        STRANGER,
        /** A stranger in a session of their own. */
        NEIGHBOUR;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    boolean stranger() {
        return who != Who.OWNER;
    }

    Chat chat(Performance performance) {
        Chat chat = performance.chat(session, second);
        return switch (who) {
            case OWNER -> chat;
            case STRANGER -> chat.asStranger();
            case NEIGHBOUR -> performance.neighbourOf(session, second);
        };
    }

    /** A cancel may be refused because the turn is over; the steps after it show whether it worked. */
    void cancel(Performance performance) {
        chat(performance).tryCancel();
        if (!stranger()) {
            performance.allowCancel(session);
        }
    }

    void delete(Performance performance) {
        if (stranger()) {
            chat(performance).tryDelete();
        } else {
            chat(performance).delete();
        }
    }

    List<String> history(Performance performance) {
        Chat chat = chat(performance);
        return stranger()
                ? chat.tryRead()
                        .accepted()
                        .map(saved -> Dialogue.of(saved.history()))
                        .orElse(List.of())
                : chat.history();
    }

    List<Activity> events(Performance performance, @Nullable String cursor) {
        Chat chat = chat(performance);
        return stranger() ? chat.tryEvents(cursor).accepted().orElse(List.of()) : chat.events(cursor);
    }
}
