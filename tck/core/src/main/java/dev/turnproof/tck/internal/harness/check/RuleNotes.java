package dev.turnproof.tck.internal.harness.check;

import java.util.List;

/** What a running rule tells the check about itself, apart from how it came out. */
public final class RuleNotes {
    private final int story;
    private volatile Footing footing = Footing.DIRECT;
    private volatile List<StoryTitle> stories = List.of();

    RuleNotes(int story) {
        this.story = story;
    }

    public void standsOn(Footing footing) {
        this.footing = footing;
    }

    /** Has the rule run once for each of its stories, and gives the index of the one to play now. */
    public int oneOf(List<StoryTitle> stories) {
        this.stories = List.copyOf(stories);
        return story;
    }

    Footing footing() {
        return footing;
    }

    public boolean isOfStories() {
        return !stories.isEmpty();
    }

    List<StoryTitle> stories() {
        return stories;
    }
}
