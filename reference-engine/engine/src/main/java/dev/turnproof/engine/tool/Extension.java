package dev.turnproof.engine.tool;

import java.util.List;

/** Adds tools and system context to turns. It is asked at the start of every run. */
public interface Extension {
    /** A tool replaces an earlier or built-in one of the same name. */
    default List<Tool> tools(TurnContext turn) {
        return List.of();
    }

    /** Text for the system message, which is not stored in history. */
    default String systemContext(TurnContext turn) {
        return "";
    }
}
