package dev.turnproof.tck.projection;

/** A field of the JSON view of a turn. One that is null, an empty text or an empty list may be left out. */
public enum ViewField {
    /** {@code idle}, {@code running}, {@code waiting}, or the outcome. */
    STATUS("status"),
    PROMPT("prompt"),
    /** All that the model has said in the turn, with nothing between its replies. */
    TEXT("text"),
    /** A list of {@code callId}, {@code name}, {@code arguments}, {@code status} and, at the end, {@code output}. */
    TOOL_CALLS("toolCalls"),
    /** The payloads of {@code citation.added}, one for each key. */
    CITATIONS("citations"),
    /** The payloads of {@code knowledge_gap.found}. */
    KNOWLEDGE_GAPS("knowledgeGaps"),
    /** The payloads of {@code red_flag.raised}. */
    RED_FLAGS("redFlags"),
    /** The payloads of {@code artifact.created}. */
    ARTIFACTS("artifacts"),
    /** The id of the interaction that waits for an answer. */
    PENDING("pending"),
    /** The failure's code. */
    FAILURE("failure");

    private final String key;

    ViewField(String key) {
        this.key = key;
    }

    public String key() {
        return key;
    }
}
