package dev.turnproof.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.SessionSummary;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FarTimesTest {
    @ParameterizedTest
    @ValueSource(strings = {"+999999999-12-31T23:59:59.999Z", "-999999999-01-01T00:00:00.000Z"})
    void timeThatTheCatalogCannotOrderIsRefusedAndLeavesListsWorking(String time, @TempDir Path root) {
        var summary = new SessionSummary("s", "n", "reusable", null, false, null, Instant.EPOCH, Instant.EPOCH);
        try (var store = FileStore.open(root)) {
            SessionRepository sessions = store.sessions(new Scope("acme"));

            assertThatThrownBy(() -> sessions.create(Session.of(summary.toJson().with("updatedAt", time))))
                    .isInstanceOf(RejectedException.class)
                    .hasMessageContaining("updatedAt");
            assertThat(sessions.list(CatalogQuery.first(1)).entries()).isEmpty();
        }
    }
}
