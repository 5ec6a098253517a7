package dev.turnproof.file.internal.catalog;

import dev.turnproof.api.session.CatalogEntry;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The sessions that a catalog describes. Damaged ones are left out. */
public interface Source {
    @Nullable
    CatalogEntry entry(String sessionId) throws IOException;

    void forEach(Sink sink) throws IOException;

    /** Takes entries one at a time. */
    interface Sink {
        void accept(CatalogEntry entry) throws IOException;
    }
}
