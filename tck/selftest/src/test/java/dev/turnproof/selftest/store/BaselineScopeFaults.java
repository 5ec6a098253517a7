package dev.turnproof.selftest.store;

import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The baseline's faults of scopes and ids. */
final class BaselineScopeFaults {
    private BaselineScopeFaults() {}

    static void addTo(Faults faults) {
        faults.add("a list has no scope").caughtBy("SCOPE-02", "is surplus").in(() -> new SoundSessions() {
            @Override
            boolean isListed(Key key) {
                return true;
            }
        });

        faults.add("a read has no scope")
                .caughtBy("SCOPE-01", "expected: nothing")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> read(String id) {
                        return super.read(id).or(() -> getInAnyScope(id).map(Row::decode));
                    }
                });

        faults.add("an update has no scope")
                .caughtBy("SCOPE-03", "-> revision 2 expected: not_found")
                .in(() -> new SoundSessions() {
                    @Override
                    public long update(Session session, long expected) {
                        for (Key key : keysInAnyScope(session.id())) {
                            if (table().get(key).orElseThrow().revision() == expected) {
                                table().put(key, new Row(session.json(), expected + 1));
                                return expected + 1;
                            }
                        }
                        return super.update(session, expected);
                    }
                });

        faults.add("a delete has no scope, which shows only at equal revisions")
                .from("google/adk-js#492")
                .caughtBy("SCOPE-05", "read \"s\" -> nothing expected:")
                .in(() -> new SoundSessions() {
                    @Override
                    public void delete(String id, long expected) {
                        super.delete(id, expected);
                        keysInAnyScope(id).stream()
                                .filter(key -> table().get(key).orElseThrow().revision() == expected)
                                .forEach(key -> table().put(key, Row.tombstone(expected)));
                    }
                });

        faults.add("ids are unique across scopes")
                .caughtBy("SCOPE-04", "-> already_exists")
                .in(() -> new SoundSessions() {
                    @Override
                    boolean exists(String id) {
                        return super.exists(id) || getInAnyScope(id).isPresent();
                    }
                });

        faults.add("emoji are lost in ids")
                .caughtBy("SCOPE-33", "-> already_exists")
                .filingIdsAs(Rewrite::withoutEmoji);

        faults.add("ids ignore letter case")
                .from("agentscope-ai/agentscope-java#3217")
                .caughtBy("SCOPE-30", "-> already_exists")
                .filingIdsAs(id -> id.toLowerCase(Locale.ROOT));

        faults.add("ids ignore trailing spaces")
                .caughtBy("SCOPE-31", "-> already_exists")
                .filingIdsAs(String::stripTrailing);

        faults.add("scopes ignore letter case")
                .caughtBy("SCOPE-07", "-> already_exists")
                .filingScopesAs(scope -> scope.toLowerCase(Locale.ROOT));

        faults.add("scopes ignore trailing spaces")
                .caughtBy("SCOPE-08", "-> already_exists")
                .filingScopesAs(String::stripTrailing);

        faults.add("the key is the scope, a colon and the id")
                .from("NousResearch/hermes-agent#84686")
                .caughtBy("SCOPE-06", "-> already_exists")
                .in(() -> new SoundSessions() {
                    @Override
                    Key key(String id) {
                        return new Key("", scope + ":" + id);
                    }

                    @Override
                    Stream<CatalogEntry> entries() {
                        return table().keys().stream()
                                .flatMap(key -> table()
                                        .get(key)
                                        .filter(Row::isLive)
                                        .flatMap(this::entry)
                                        .filter(entry -> key.equals(key(entry.id())))
                                        .stream());
                    }
                });
    }
}
