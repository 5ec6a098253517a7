package dev.turnproof.selftest.gallery;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;

/** Faults that are shown together, and the rules of the contract that they break. */
record Group(String name, List<RuleInfo> rules, List<Fault> faults) {
    static Group of(String name, List<Fault> faults, Class<?>... contracts) {
        return new Group(name, RuleInfo.allIn(contracts), faults);
    }

    List<Exhibit> exhibits() {
        return faults.stream()
                .flatMap(fault -> fault.catches().stream()
                        .map(expected -> new Exhibit(
                                name + "/" + fault.name(), fault, rule(expected.rule()), expected.symptom())))
                .toList();
    }

    private RuleInfo rule(String id) {
        return rules.stream()
                .filter(rule -> rule.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(id + " is no rule for the group " + name));
    }
}
