package dev.turnproof.file;

import static dev.turnproof.file.Samples.SCOPE;
import static dev.turnproof.file.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.file.internal.Damage;
import dev.turnproof.file.internal.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
    private static final int LOG_HEADER = 24;

    @RegisterExtension
    final Warnings warnings = new Warnings();

    @TempDir
    Path root;

    private FileStore store;
    private SessionRepository sessions;
    private Path directory;

    @BeforeEach
    void open() {
        store = FileStore.open(root);
        sessions = store.sessions(SCOPE);
        directory = new Layout(root).sessions(SCOPE);
        sessions.create(session("a", "old", "one"));
        sessions.create(session("b", "other"));
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void anAppendCutAtAnyByteIsWholeOrAbsent() throws IOException {
        Path file = Layout.session(directory, "a");
        byte[] before = Files.readAllBytes(file);
        sessions.append(session("a", "new", "two"), 1);
        byte[] after = Files.readAllBytes(file);
        // The header names the new frame only after the sync.
        System.arraycopy(before, 0, after, 0, LOG_HEADER);

        for (int cut = Arrays.mismatch(before, after); ; cut++) {
            byte[] torn = before.clone();
            System.arraycopy(after, 0, torn, 0, cut);
            Files.write(file, torn);
            if (Arrays.equals(torn, after)) {
                break;
            }
            assertThat(sessions.read("a")).contains(new StoredSession(session("a", "old", "one"), 1));
        }
        assertThat(sessions.read("a")).contains(new StoredSession(session("a", "new", "one", "two"), 2));
    }

    @Test
    void aDamagedLastRecordIsNotAnOlderRevisionAndHarmsNoOtherSession() throws IOException {
        sessions.append(session("a", "new", "two"), 1);
        Damage.session(root, SCOPE, "a");

        assertThatThrownBy(() -> sessions.read("a")).isInstanceOf(CorruptRecordException.class);
        assertThatThrownBy(() -> sessions.readHead("a")).isInstanceOf(CorruptRecordException.class);
        assertThat(sessions.update(session("b", "usable"), 1)).isEqualTo(2);
        assertThat(names(sessions)).containsExactly("new", "usable");

        Files.delete(Layout.catalog(directory));
        assertThat(names(sessions)).containsExactly("usable");
        assertThat(warnings.messages).singleElement().asString().contains("left out");
    }

    @Test
    void aFileUnderAnotherSessionsNameIsDamage() throws IOException {
        Files.copy(Layout.session(directory, "a"), Layout.session(directory, "b"), StandardCopyOption.REPLACE_EXISTING);
        Files.delete(Layout.catalog(directory));

        assertThatThrownBy(() -> sessions.read("b")).isInstanceOf(CorruptRecordException.class);
        assertThat(names(sessions)).containsExactly("old");
    }

    @Test
    void aFileFromAnotherScopeIsDamage() throws IOException {
        var other = new Scope("other");
        store.sessions(other).create(session("b", "theirs"));
        Files.copy(Layout.session(directory, "a"), Layout.session(new Layout(root).sessions(other), "a"));

        assertThatThrownBy(() -> store.sessions(other).read("a")).isInstanceOf(CorruptRecordException.class);
    }

    @Test
    void aCatalogWhoseOwnerIsGoneIsNotBelieved() throws IOException {
        byte[] earlier = Files.readAllBytes(Layout.catalog(directory));
        sessions.update(session("a", "new"), 1);
        store.close();
        Files.write(Layout.catalog(directory), earlier);

        try (var reopened = FileStore.open(root)) {
            assertThat(names(reopened.sessions(SCOPE))).containsExactly("new", "other");
        }
    }

    @Test
    void aCatalogWithALivingOwnerOrSettledIsListedWithoutReadingSessions() throws IOException {
        Files.delete(Layout.session(directory, "a"));

        try (var second = FileStore.open(root)) {
            assertThat(names(second.sessions(SCOPE))).containsExactly("old", "other");
            second.sessions(SCOPE).update(session("b", "changed"), 1);
        }
        store.close();
        try (var third = FileStore.open(root)) {
            assertThat(names(third.sessions(SCOPE))).containsExactly("old", "changed");
        }
    }

    @Test
    void openingRemovesWhatACrashLeftStagedAndNothingElse() throws IOException {
        Path staging = new Layout(root).staging();
        Files.writeString(staging.resolve("7.staged"), "half a file");
        Files.writeString(Files.createDirectory(staging.resolve("8.staged")).resolve("run"), "half a purge");
        Files.writeString(staging.resolve("notes.staged"), "not ours");

        FileStore.open(root).close();

        assertThat(staging.toFile().list()).containsExactly("notes.staged");
    }

    private static List<String> names(SessionRepository sessions) {
        return sessions.list(CatalogQuery.first(10)).entries().stream()
                .map(entry -> entry.summary().name())
                .toList();
    }
}
