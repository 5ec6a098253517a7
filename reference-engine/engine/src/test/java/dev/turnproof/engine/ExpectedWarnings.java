package dev.turnproof.engine;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Silences the engine's log for a class whose tests make it warn by the hundred. */
public final class ExpectedWarnings implements BeforeAllCallback, AfterAllCallback {
    private static final Logger ENGINE_LOG = Logger.getLogger("dev.turnproof.engine");

    @Override
    public void beforeAll(ExtensionContext context) {
        ENGINE_LOG.setLevel(Level.OFF);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        ENGINE_LOG.setLevel(null);
    }
}
