package dev.turnproof.tck.internal.harness.instance;

/** Which instance a call goes through. For a command, every instance is a process and {@link #CHILD} is the first. */
public enum Via {
    FIRST("A"),
    SECOND("B"),
    /** In a process that can be killed. */
    CHILD("C"),
    OTHER_CHILD("D");

    private final String label;

    Via(String label) {
        this.label = label;
    }

    boolean isChild() {
        return this == CHILD || this == OTHER_CHILD;
    }

    @Override
    public String toString() {
        return label;
    }
}
