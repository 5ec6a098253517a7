package dev.turnproof.tck.transcript;

/** What a store's interface can express beyond load and delete. A rule that needs a missing one is not applicable. */
public enum Ability {
    /** {@link Transcripts#save}. */
    SAVE("replacing a transcript"),
    /** {@link Transcripts#append}. */
    APPEND("appending a message"),
    /** {@link Transcripts#create}, which then comes before the first write. */
    CREATE("creating a transcript"),
    /** {@link Transcripts#list}. */
    LIST("listing transcripts"),
    /** {@link Transcripts#latest}. */
    LATEST("reading the last messages"),
    /** {@link Transcripts#since}. */
    SINCE("reading the messages after a time"),
    /** {@link Transcripts#loadInPages}. */
    PAGES("reading in pages"),
    /** {@link Transcripts#hold}. */
    HANDLES("writing through a loaded copy"),
    /** {@link Transcripts#version} and {@link Transcripts#saveIf}. */
    VERSIONS("a write that depends on a version"),
    /** {@link Transcripts#archived}. */
    ARCHIVE("an archive of replaced messages"),
    SYSTEM_MESSAGES("system messages"),
    TOOL_MESSAGES("tool calls and results"),
    METADATA("metadata on a message"),
    /** The caller chooses each message's id. */
    MESSAGE_IDS("message ids"),
    /** The caller gives each message's time. */
    TIMES("message times");

    private final String description;

    Ability(String description) {
        this.description = description;
    }

    @Override
    public String toString() {
        return description;
    }
}
