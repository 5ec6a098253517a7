package dev.turnproof.engine.host;

import dev.turnproof.engine.tool.TurnContext;

/**
 * A tool call that waits for the host's decision.
 *
 * @param arguments the text that the tool would get
 */
public record ApprovalRequest(TurnContext turn, String callId, String toolName, String arguments) {}
