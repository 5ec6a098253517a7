package dev.turnproof.tck.transcript;

/** The calls of {@link Transcripts}, so that a failure can give each the name that it has in the store's interface. */
public enum Action {
    LOAD("load"),
    DELETE("delete"),
    SAVE("save"),
    APPEND("append"),
    CREATE("create"),
    LIST("list"),
    LATEST("latest"),
    PAGES("loadInPages"),
    HOLD("hold"),
    APPEND_HELD("append"),
    VERSION("version"),
    SAVE_IF("saveIf"),
    ARCHIVED("archived"),
    LOAD_AND_SPOIL("load"),
    SAVE_AND_SPOIL("save"),
    STATE("state"),
    CHANGE_STATE("changeState"),
    SINCE("since"),
    FIND("exists");

    private final String method;

    Action(String method) {
        this.method = method;
    }

    String method() {
        return method;
    }
}
