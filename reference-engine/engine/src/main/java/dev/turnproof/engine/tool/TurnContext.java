package dev.turnproof.engine.tool;

import dev.turnproof.api.id.Scope;
import java.nio.file.Path;

/** The turn that a tool, extension or approval serves. Take the scope from here, never from a tool's arguments. */
public record TurnContext(Scope scope, String sessionId, String turnId, Path workspaceRoot) {}
