package dev.turnproof.api.session;

/** The parts of a session that grow with every turn. All else is its head. */
public enum SessionList {
    /** What the model sees. */
    HISTORY("history"),
    /** What a person sees. */
    MESSAGES("messages"),
    /** The outcome of each turn. */
    TURNS("turns");

    private final String field;

    SessionList(String field) {
        this.field = field;
    }

    public String field() {
        return field;
    }
}
