package dev.turnproof.cli.check;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.function.Supplier;

/**
 * A fixture and the contracts that it is checked against. A check runs its parts one after another.
 *
 * @param contracts asked again once a command has said which ports it has
 */
record Part(Fixture fixture, Supplier<List<Class<?>>> contracts) {
    static Part of(Fixture fixture, Class<?>... contracts) {
        return new Part(fixture, () -> List.of(contracts));
    }

    List<RuleInfo> rules() {
        return RuleInfo.allIn(contracts.get().toArray(Class<?>[]::new));
    }
}
