package dev.turnproof.bridge.matrix;

/** What a team that chooses a store, a saver or a runtime asks of it, and the rules that answer. */
enum Question {
    HISTORY(
            "History",
            "It comes back whole and in order, also when it is long.",
            "HIST-(3(01|20|28)|6(0[1-689]|11|2[01])|1(0[1-6]|81|90))|REV-310"),
    TOOLS("Tool calls", "Calls and their results are kept, and stay together.", "HIST-(34[1-4]|11[02-5])"),
    CONTENT(
            "Other content",
            "Media, reasoning, a session's state and a graph's values come back.",
            "HIST-(347|370|62[2-8])"),
    IDS("Ids apart", "Ids, users and tenants that differ are kept apart.", "SCOPE-(3(0[1-8]|2.)|60.|10[^5])"),
    WRITERS(
            "Two writers",
            "Simultaneous or stale writes lose nothing, run nothing twice and raise no database error. Where an interface only replaces whole lists, the last writer may win.",
            "REV-(3(0[12]|1[12]|2.)|60.|10.|190)|HIST-630|CAT-303"),
    KILL(
            "Process killed",
            "A kill of the application loses nothing that was saved, and the conversation can go on.",
            "DUR-(30[67]|311|60[23]|10[56])"),
    OUTAGE(
            "Database killed",
            "The same for a kill of the database server. H2 runs inside the application.",
            "DUR-(309|310|60[45])"),
    ENDINGS(
            "True endings",
            "A reply that broke off, a denial and a step limit never pass for success.",
            "TERM-1(0[1-68]|1.)");

    final String heading;
    final String meaning;
    private final String rules;

    Question(String heading, String meaning, String rules) {
        this.heading = heading;
        this.meaning = meaning;
        this.rules = rules;
    }

    boolean isAnsweredBy(Outcome result) {
        return result.rule().matches(rules);
    }
}
