package dev.turnproof.tck.internal.store.story;

import dev.turnproof.tck.internal.explorer.generate.Property;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.store.probe.Probe;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Generates stories, tells each to the store and to the model, and shrinks the first on which they disagree. */
public record Stories(Probe probe) {
    private static final int LONGEST = 60;

    private record Story(List<Intent> intents, int naming) {}

    public Stories(Trial trial) {
        this(new Probe(trial));
    }

    public void check(Cast cast) {
        check(cast, probe.trial().effort().pick(3, 20, 400));
    }

    public void check(Cast cast, int tries) {
        List<Intent.Kind> kinds = cast.kinds().stream()
                .filter(kind -> kind.port == null || probe.has(kind.port))
                .toList();
        if (kinds.stream().allMatch(kind -> kind.port == null)) {
            throw Undecided.notApplicable("the subject has no " + cast.kinds().get(0).port + " port");
        }
        Property.check(
                probe.trial(),
                tries,
                () -> stories(kinds, cast),
                story -> probe.afresh(fresh -> {
                    story.intents().forEach(new Teller(fresh, cast, story.naming())::tell);
                    fresh.checkEverything();
                }));
    }

    private static Arbitrary<Story> stories(List<Intent.Kind> kinds, Cast cast) {
        Arbitrary<Intent> intents = Combinators.combine(
                        Arbitraries.frequency(kinds.stream()
                                .map(kind -> Tuple.of(kind.weight, kind))
                                .toList()),
                        below(cast.scopes() * cast.sessions()),
                        below(cast.instances().size()),
                        below(1 << 20))
                .as(Intent::new);
        return Combinators.combine(
                        intents.list()
                                .ofMinSize(1)
                                .ofMaxSize(LONGEST)
                                .withSizeDistribution((size, least, most, centre) -> random -> most),
                        below(1 << 20))
                .as(Story::new);
    }

    private static Arbitrary<Integer> below(int bound) {
        return Arbitraries.integers().between(0, bound - 1).withDistribution(RandomDistribution.uniform());
    }
}
