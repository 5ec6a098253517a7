package dev.turnproof.file.internal.catalog;

import java.io.IOException;

/** The catalog is damaged or disagrees with the sessions, and must be built again. */
final class StaleCatalogException extends IOException {
    private static final long serialVersionUID = 1L;

    StaleCatalogException(String message) {
        super(message);
    }
}
