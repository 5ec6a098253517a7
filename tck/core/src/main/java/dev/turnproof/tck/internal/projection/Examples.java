package dev.turnproof.tck.internal.projection;

import java.util.List;

/** The cases of each example rule. The rules and the JSON vectors both come from here. */
final class Examples {
    private Examples() {}

    /** Empty for a rule that generates its cases. */
    static List<Case> of(String ruleId) {
        return switch (ruleId) {
            case "REPLAY-501" -> ContentCases.text();
            case "REPLAY-502" -> ContentCases.exactText();
            case "REPLAY-503" -> ContentCases.tools();
            case "REPLAY-504" -> ContentCases.reports();
            case "REPLAY-505" -> ContentCases.resumed();
            case "REPLAY-506" -> ContentCases.nextTurn();
            case "REPLAY-507" -> ContentCases.unknown();
            case "REPLAY-508" -> ContentCases.malformed();
            case "REPLAY-509" -> ContentCases.clocks();
            case "REPLAY-511" -> DeliveryCases.repeats();
            case "REPLAY-512" -> DeliveryCases.replays();
            case "REPLAY-513" -> DeliveryCases.gaps();
            case "REPLAY-514" -> DeliveryCases.lateRuns();
            case "REPLAY-515" -> DeliveryCases.earlyRuns();
            case "REPLAY-516" -> DeliveryCases.gapRequests();
            case "REPLAY-517" -> DeliveryCases.following();
            case "REPLAY-518" -> DeliveryCases.commands();
            case "SCOPE-501" -> ContentCases.twoSessions();
            case "TERM-501" -> EndingCases.shownEndings();
            case "TERM-502" -> EndingCases.notEndings();
            case "TERM-503" -> EndingCases.lateEvents();
            case "TERM-504" -> EndingCases.parked();
            case "TERM-505" -> EndingCases.refreshes();
            default -> List.of();
        };
    }
}
