package dev.turnproof.bridge.matrix;

import dev.turnproof.tck.rule.RuleInfo;

/** What a team that chooses a store asks of it, and the rules that answer. */
enum Question {
    ORDER("Order", "Long histories come back whole and in order.", "HIST-3(01|20|28)"),
    TOOLS("Tool calls", "Calls and results come back.", "HIST-34[1-4]"),
    PARTS("Media, reasoning", "Every other part of the framework's messages comes back.", "HIST-347"),
    IDS("Ids apart", "Ids, users and tenants that differ are kept apart.", "SCOPE-3(0[1-8]|2.)"),
    WRITERS(
            "Two writers",
            "Simultaneous or stale writes lose nothing and raise no database error. Where an interface only replaces whole lists, the last writer may win.",
            "REV-3(0[12]|2.)"),
    KILL("Process killed", "A kill of the application loses nothing that was saved.", "DUR-30[67]"),
    OUTAGE("Database killed", "Nor does a kill of the database.", "DUR-3(09|10)");

    final String heading;
    final String meaning;
    private final String rules;

    Question(String heading, String meaning, String rules) {
        this.heading = heading;
        this.meaning = meaning;
        this.rules = rules;
    }

    boolean isAnsweredBy(RuleInfo rule) {
        return rule.id().matches(rules);
    }
}
