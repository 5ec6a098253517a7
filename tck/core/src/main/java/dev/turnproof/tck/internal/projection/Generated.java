package dev.turnproof.tck.internal.projection;

import dev.turnproof.api.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A random story, and the positions of its events in an order that connections could deliver them. */
record Generated(RunScript story, List<Integer> positions) {
    private static final List<String> WORDS = List.of("a", "a", "b ", "\n", "\uD83D\uDE42", "{}");
    private static final List<Ending> ENDINGS = List.of(Ending.values());

    /** @param size how many things may happen in a turn */
    static Generated of(Random random, int size) {
        var story = new RunScript("s1").ticking(random.nextInt(3) - 1L);
        var positions = new ArrayList<Integer>();
        for (int turns = 1 + random.nextInt(2); turns > 0; turns--) {
            int before = story.entries().size();
            addTurn(story, random, size);
            deliver(positions, random, before, story.entries().size());
        }
        return new Generated(story, positions);
    }

    /** One turn. */
    static RunScript story(Random random, int size) {
        var story = new RunScript("s1");
        addTurn(story, random, size);
        return story;
    }

    Case toCase(String name) {
        var delivery = new Delivery(story);
        positions.forEach(delivery::send);
        return delivery.named(name);
    }

    Generated without(int from, int count) {
        var fewer = new ArrayList<>(positions);
        fewer.subList(from, Math.min(fewer.size(), from + count)).clear();
        return new Generated(story, fewer);
    }

    private static void addTurn(RunScript story, Random random, int size) {
        story.start("Hi");
        for (int left = 1 + random.nextInt(size); left > 0; left--) {
            String word = WORDS.get(random.nextInt(WORDS.size()));
            switch (random.nextInt(10)) {
                case 0 -> story.say().consult(word);
                case 1 ->
                    story.say().call("find", word).running(story.lastCall()).result(story.lastCall(), "ok", word);
                case 2 -> story.cite("k" + random.nextInt(2), word);
                case 3 -> story.knowledgeGap(word).redFlag(word).artifact(word);
                case 4 -> story.emit("future.event", JsonObject.EMPTY);
                case 5 -> story.say(word);
                default -> story.deltas(word, word);
            }
        }
        ENDINGS.get(random.nextInt(ENDINGS.size())).of(story);
    }

    /** Two readers take turns. Each starts again somewhere, now and then, and may lose an event. */
    private static void deliver(List<Integer> positions, Random random, int before, int last) {
        int[] readers = {before, before};
        int applied = before;
        while (applied < last) {
            int reader = random.nextInt(4) == 0 ? 1 : 0;
            int luck = random.nextInt(12);
            if (luck == 0) {
                readers[reader] = random.nextInt(last);
            } else if (luck <= 2 || readers[reader] == last) {
                readers[reader] = Math.max(0, applied - random.nextInt(3));
            }
            int position = ++readers[reader];
            if (luck != 3) {
                positions.add(position);
                applied += position == applied + 1 ? 1 : 0;
            }
        }
    }
}
