package dev.turnproof.selftest.runtime;

import dev.turnproof.api.conversation.ArtifactInfo;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Lease;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.engine.ArtifactContent;
import dev.turnproof.engine.Artifacts;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.SessionEdit;
import dev.turnproof.engine.Sessions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The sessions and artifacts of a {@link Layer}. */
abstract class ForwardingSessions implements Sessions, Artifacts {
    final ScopedEngine real;

    ForwardingSessions(ScopedEngine real) {
        this.real = real;
    }

    @Override
    public Conversation create(NewSession session) {
        return real.sessions().create(session);
    }

    @Override
    public Conversation createOneOff(NewSession session) {
        return real.sessions().createOneOff(session);
    }

    @Override
    public List<CatalogEntry> list() {
        return real.sessions().list();
    }

    @Override
    public CatalogPage page(CatalogQuery query, boolean withOneOffs) {
        return real.sessions().page(query, withOneOffs);
    }

    @Override
    public Optional<Conversation> latest() {
        return real.sessions().latest();
    }

    @Override
    public Optional<Conversation> read(String id) {
        return real.sessions().read(id);
    }

    @Override
    public Optional<Conversation> readExisting(String id) {
        return real.sessions().readExisting(id);
    }

    @Override
    public Conversation require(String id) {
        return real.sessions().require(id);
    }

    @Override
    public Conversation edit(String id, SessionEdit edit) {
        return real.sessions().edit(id, edit);
    }

    @Override
    public Conversation reset(String id) {
        return real.sessions().reset(id);
    }

    @Override
    public Conversation reset(String id, long revision) {
        return real.sessions().reset(id, revision);
    }

    @Override
    public void delete(String id) {
        real.sessions().delete(id);
    }

    @Override
    public void delete(String id, long revision) {
        real.sessions().delete(id, revision);
    }

    @Override
    public int purgeOneOffs(Duration age) {
        return real.sessions().purgeOneOffs(age);
    }

    @Override
    public Optional<Lease> lease(String id) {
        return real.sessions().lease(id);
    }

    @Override
    public boolean clearLease(String id, String owner) {
        return real.sessions().clearLease(id, owner);
    }

    @Override
    public List<ArtifactInfo> list(String sessionId) {
        return real.artifacts().list(sessionId);
    }

    @Override
    public Optional<ArtifactContent> read(String sessionId, String artifactId) {
        return real.artifacts().read(sessionId, artifactId);
    }

    @Override
    public Optional<List<Message>> readArchive(String sessionId, String archiveId) {
        return real.artifacts().readArchive(sessionId, archiveId);
    }
}
