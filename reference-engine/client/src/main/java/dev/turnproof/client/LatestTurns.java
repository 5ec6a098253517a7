package dev.turnproof.client;

import dev.turnproof.api.conversation.Conversation;

/**
 * Part of a session.
 *
 * @param session has only the turns asked for and their messages, and no history
 * @param earlier how many turns come before them
 */
public record LatestTurns(Conversation session, long earlier) {}
