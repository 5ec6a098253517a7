package dev.turnproof.cli.rules;

import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The page docs/rules.md. */
final class RuleReference {
    private static final String INTRODUCTION = """
            # Rules

            `./turnproof rules --markdown > docs/rules.md` writes this page from the rules themselves.

            A broken MUST rule fails the check, and a broken SHOULD rule gives a warning. *Timing* marks a rule that a faulty
            subject can pass by luck. *Set* is the [rule set](ci-gates.md#options) that introduced the rule. A subject gets
            only the rules of its own contracts, and of those only the ones that its claims allow.

            """;

    private RuleReference() {}

    static String of(List<RuleInfo> rules) {
        Map<Family, List<RuleInfo>> families =
                rules.stream().collect(Collectors.groupingBy(RuleInfo::family, TreeMap::new, Collectors.toList()));
        var page = new StringBuilder(INTRODUCTION).append("| Family | Promise | Rules |\n|---|---|---|\n");
        families.forEach((family, members) -> page.append(
                row("[" + family + "](#" + family + ")", family.promise(), String.valueOf(members.size()))));
        families.forEach((family, members) -> {
            page.append("\n## ")
                    .append(family)
                    .append("\n\n| Id | Level | Set | Rule | Likely cause |\n|---|---|---|---|---|\n");
            for (RuleInfo rule : members) {
                String level = rule.level() + (rule.dependsOnTiming() ? ", timing" : "");
                page.append(row(rule.id(), level, String.valueOf(rule.since()), cell(rule.text()), cell(rule.cause())));
            }
        });
        return page.toString();
    }

    private static String cell(String text) {
        return text.replaceAll("[\\\\|*_<`]", "\\\\$0");
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
