package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.tck.internal.harness.check.StoryTitle;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.rule.Family;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** A rule's hold on the stories of its family: the kit's own, and those that the option {@code scenarios} names. */
public final class Stories {
    /** A family's stories, which are read once in a check. */
    private record Repertoire(List<Story> stories, List<StoryTitle> titles) implements Subject.Resource {
        @Override
        public void close() {}
    }

    private final Trial trial;

    public Stories(Trial trial) {
        this.trial = trial;
    }

    /** Plays one story. The check runs the rule once for each, so that none hides another. */
    public void play() {
        Family family = trial.rule().family();
        Repertoire repertoire =
                trial.subject().shared(List.of(Repertoire.class, family), Repertoire.class, () -> repertoire(family));
        Story story =
                repertoire.stories().get(trial.subject().notes(trial.rule()).oneOf(repertoire.titles()));
        var probe = new RuntimeProbe(trial);
        List<String> unmet = story.unmetBy(probe);
        if (!unmet.isEmpty()) {
            throw Undecided.notApplicable("the subject does not claim " + String.join(" and ", unmet));
        }
        story.run(probe);
    }

    private Repertoire repertoire(Family family) {
        var stories = new ArrayList<>(
                usersOwn().stream().filter(story -> story.family() == family).toList());
        int own = stories.size();
        stories.addAll(StoryFiles.builtIn(family));
        var titles = new ArrayList<StoryTitle>();
        var uses = new HashMap<String, Integer>();
        for (Story story : stories) {
            int use = uses.merge(story.title(), 1, Integer::sum);
            titles.add(new StoryTitle(story.title() + (use == 1 ? "" : " (" + use + ")"), titles.size() < own));
        }
        return new Repertoire(stories, titles);
    }

    private List<Story> usersOwn() {
        try {
            return trial.subject().settings().scenarios().map(StoryFiles::in).orElse(List.of());
        } catch (StoryException e) {
            throw Undecided.inconclusive(String.valueOf(e.getMessage()));
        }
    }
}
