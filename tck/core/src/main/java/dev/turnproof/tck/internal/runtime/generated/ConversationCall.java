package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;

/**
 * One step of a generated conversation. One that does not apply, such as an approval where nothing has asked, does nothing.
 *
 * @param session which of the owner's sessions it is about; each is created at first use
 * @param turn what a send sends. The same turn under the same request id is a repeat.
 * @param requestId empty for none
 * @param races whether another call is made in the same instant
 * @param stale whether an answer goes to the question before the latest
 */
record ConversationCall(
        Verb verb, int session, Actor actor, TurnPlan turn, String requestId, boolean stale, boolean races) {
    /** {@code toString()} is the noun in signatures. */
    enum Verb {
        SEND("send"),
        APPROVE("approval"),
        DENY("denial"),
        ANSWER("answer"),
        CANCEL("cancel"),
        DELETE("delete"),
        /** Reads the session, and its events from the start. */
        LOOK("look"),
        /** Reads the events after the last one that the owner has had. */
        FOLLOW("catch-up"),
        /** Lets the session's held model or tool go on. */
        RELEASE("release");

        private final String noun;

        Verb(String noun) {
            this.noun = noun;
        }

        @Override
        public String toString() {
            return noun;
        }
    }

    enum Actor {
        OWNER,
        /** From another scope, with the owner's session id. */
        STRANGER,
        /** From another scope, in a session of their own, with the owner's question ids, request ids and cursors. */
        NEIGHBOUR,
        /** A stranger whose scope is the owner's in capitals. */
        LOOKALIKE_IN_CASE,
        /** A stranger whose scope has a full stop where the owner's has a hyphen. */
        LOOKALIKE_IN_PUNCTUATION;

        boolean isLookalike() {
            return this == LOOKALIKE_IN_CASE || this == LOOKALIKE_IN_PUNCTUATION;
        }
    }

    static ConversationCall of(Verb verb, int session) {
        return new ConversationCall(verb, session, Actor.OWNER, TurnPlan.plain(0), "", false, false);
    }

    ConversationCall by(Actor other) {
        return new ConversationCall(verb, session, other, turn, requestId, stale, races);
    }

    ConversationCall with(TurnPlan other) {
        return new ConversationCall(verb, session, actor, other, requestId, stale, races);
    }

    ConversationCall under(String id) {
        return new ConversationCall(verb, session, actor, turn, id, stale, races);
    }

    ConversationCall toEarlierQuestion() {
        return new ConversationCall(verb, session, actor, turn, requestId, true, races);
    }

    ConversationCall racing() {
        return new ConversationCall(verb, session, actor, turn, requestId, stale, true);
    }

    boolean isAnswer() {
        return verb == Verb.APPROVE || verb == Verb.DENY || verb == Verb.ANSWER;
    }

    /** An answer's text carries a mark of its own. */
    Answer answer() {
        return verb == Verb.ANSWER
                ? Answer.of("answer-" + turn.number() + turn.text() + ".")
                : verb == Verb.APPROVE ? Answer.APPROVE : Answer.DENY;
    }

    JsonObject toJson() {
        return JsonObject.EMPTY
                .with("verb", verb.name())
                .with("session", session)
                .with("actor", actor.name())
                .with("turn", turn.toJson())
                .with("requestId", requestId)
                .with("stale", stale)
                .with("races", races);
    }

    static ConversationCall fromJson(JsonObject json) {
        return new ConversationCall(
                Verb.valueOf(json.string("verb")),
                Math.toIntExact(json.integer("session")),
                Actor.valueOf(json.string("actor")),
                TurnPlan.fromJson(json.object("turn")),
                json.string("requestId"),
                json.bool("stale"),
                json.bool("races"));
    }
}
