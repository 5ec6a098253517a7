package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.rule.Family;
import java.util.ArrayList;
import java.util.List;

/** A rule's hold on the stories of its family: the kit's own, and those that the option {@code scenarios} names. */
public final class Stories {
    private final Trial trial;

    public Stories(Trial trial) {
        this.trial = trial;
    }

    /** Plays each story that applies, on sessions of its own, and stops at the first that breaks. */
    public void play() {
        Family family = trial.rule().family();
        var stories = new ArrayList<>(
                usersOwn().stream().filter(story -> story.family() == family).toList());
        stories.addAll(StoryFiles.builtIn(family));
        var skipped = new ArrayList<String>();
        for (Story story : stories) {
            var probe = new RuntimeProbe(trial);
            List<String> unmet = story.unmetBy(probe);
            if (unmet.isEmpty()) {
                story.run(probe);
            } else {
                skipped.add("\"" + story.title() + "\" needs " + String.join(" and ", unmet));
                probe.finish();
            }
        }
        int played = stories.size() - skipped.size();
        String notApplicable = String.join("; ", skipped);
        if (played == 0) {
            throw Undecided.notApplicable("no story applies: " + notApplicable);
        }
        trial.tried(played + " of " + stories.size() + " stories"
                + (skipped.isEmpty() ? "" : "; not applicable: " + notApplicable));
    }

    private List<Story> usersOwn() {
        try {
            return trial.subject().settings().scenarios().map(StoryFiles::in).orElse(List.of());
        } catch (StoryException e) {
            throw Undecided.inconclusive(String.valueOf(e.getMessage()));
        }
    }
}
