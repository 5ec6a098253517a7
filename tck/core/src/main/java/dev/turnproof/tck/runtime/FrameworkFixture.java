package dev.turnproof.tck.runtime;

import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.RuleInfo;

/** A runtime that an agent framework makes up. Every bridge takes its levels from here, so one defect has one level on all. */
public interface FrameworkFixture extends RuntimeFixture {
    /**
     * No framework promises to keep simultaneous commands apart, to notice a reply that broke off or ran out of tokens, or
     * to mend a turn that was cut short. Rules about these only warn.
     */
    @Override
    default Level levelOf(RuleInfo rule) {
        String overlaps = "REV-10[12458]";
        String cutReplies = "TERM-10[36]";
        String cutTurns = "DUR-106|TERM-121";
        String mayHoldAnyOfThose = "[A-Z]+-18\\d|REV-190|TERM-190";
        return rule.id().matches(String.join("|", overlaps, cutReplies, cutTurns, mayHoldAnyOfThose))
                ? Level.SHOULD
                : rule.level();
    }
}
