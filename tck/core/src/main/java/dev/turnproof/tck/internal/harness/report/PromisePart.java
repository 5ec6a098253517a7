package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.rule.Family;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The parts of a promise without which a family cannot be said to hold. Each names its witnesses: for every kind of
 * subject, the rules that put just this part to it. A part concerns only a subject that has one of them.
 */
enum PromisePart {
    CONVERSATION(
            Family.HISTORY,
            "no conversation was saved and read back",
            "Offer the sessions port",
            "HIST-01 HIST-101 HIST-301 HIST-601"),
    TENANTS(
            Family.SCOPE,
            "no second tenant was tried",
            "Give the subject scopes, and claim them",
            "SCOPE-01 SCOPE-101 SCOPE-102 SCOPE-320 SCOPE-322 SCOPE-324 SCOPE-402 SCOPE-605"),
    NEIGHBOURS(
            Family.SCOPE,
            "no two conversations were compared",
            "Offer a port that stores them",
            "SCOPE-01 SCOPE-301 SCOPE-601"),
    LOST_UPDATE(
            Family.REVISION,
            "no lost update was tried",
            "Offer a write that depends on what is stored, such as an append or a conditional save",
            "REV-02 REV-14 REV-101 REV-103 REV-301 REV-306 REV-321 REV-401 REV-601 REV-604"),
    SIMULTANEOUS_WRITES(
            Family.REVISION,
            "no two writes to one conversation raced",
            "Claim CONCURRENT or SHARED",
            "REV-40 REV-44 REV-101 REV-104 REV-321 REV-322 REV-402 REV-604"),
    RESTART(
            Family.DURABILITY,
            "the subject was never restarted",
            "Claim DURABLE, for a subject that the kit can start",
            "DUR-02 DUR-101 DUR-303 DUR-401 DUR-601"),
    KILL(
            Family.DURABILITY,
            "the subject was never killed",
            "Claim KILLABLE, for a subject that the kit can start in another process",
            "DUR-40 DUR-105 DUR-306 DUR-402 DUR-602");

    private final Family family;
    private final String missing;
    private final String remedy;
    private final String witnesses;

    PromisePart(Family family, String missing, String remedy, String witnesses) {
        this.family = family;
        this.missing = missing;
        this.remedy = remedy;
        this.witnesses = witnesses;
    }

    static Stream<PromisePart> of(Family family) {
        return Arrays.stream(values()).filter(part -> part.family == family);
    }

    List<String> witnesses() {
        return List.of(witnesses.split(" "));
    }

    /** @param ofAServer whether the subject is reached over HTTP. Its claims then follow from how the kit meets it. */
    Omission omission(boolean ofAServer) {
        return new Omission(missing, ofAServer ? remedyForAServer() : remedy);
    }

    private String remedyForAServer() {
        return switch (this) {
            case TENANTS -> "Give the tokens of two scopes, with --tokens or Deployment.withTokens";
            case LOST_UPDATE, SIMULTANEOUS_WRITES -> "That needs a server that keeps the messages";
            case RESTART, KILL ->
                "Let the kit start a server that keeps the messages, with --launch or Deployment.launchedBy";
            case CONVERSATION, NEIGHBOURS -> remedy;
        };
    }
}
