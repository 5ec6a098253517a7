package dev.turnproof.tck.internal.harness.check;

/**
 * Names one of the stories that a rule plays, each of which gets a trial and a result of its own.
 *
 * @param title unique within the rule
 * @param usersOwn false for a story that comes with the kit
 */
public record StoryTitle(String title, boolean usersOwn) {}
