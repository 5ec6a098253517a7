package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.cli.store.MemoryFixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Together;
import dev.turnproof.tck.internal.runtime.rules.ConversationRules;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The reference engine under many generated conversations. It takes minutes, so it runs only when it is named. */
class ManyConversationsCheck {
    private static final Pattern PLAYED = Pattern.compile("(\\d+) conversations");

    @Test
    void theReferenceEngineKeepsItsPromises() {
        var played = new AtomicInteger();
        var seeds = new AtomicInteger();
        // A conversation mostly waits, so several run side by side.
        Together.run(4, worker -> {
            while (played.get() < Integer.getInteger("conversations", 10_000)) {
                int seed = seeds.incrementAndGet();
                try (Check check = Check.open(new MemoryFixture(), Settings.DEFAULT.withSeed(seed))) {
                    for (RuleInfo rule : RuleInfo.allIn(ConversationRules.class)) {
                        RuleResult result = check.run(rule);
                        assertThat(result.status())
                                .as("seed %d: %s", seed, result.message())
                                .isIn(Status.PASSED, Status.NOT_APPLICABLE);
                        PLAYED.matcher(result.message())
                                .results()
                                .forEach(count -> played.addAndGet(Integer.parseInt(count.group(1))));
                    }
                }
            }
        });
        System.out.println(played + " conversations on " + seeds + " seeds");
    }
}
