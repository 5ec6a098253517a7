package dev.turnproof.engine.internal.command;

import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.work.Worker;
import java.util.Optional;

/**
 * A run that a command made, or had made before under the same request id.
 *
 * @param worker present if this engine is known to execute it
 */
public record Accepted(LogRef log, Optional<Worker> worker) {}
