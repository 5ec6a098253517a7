package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.fixture.Fixture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects faulty stores. Each is written as its defect, then how it shows, and last what it does. */
final class Faults {
    private final List<Fault> all = new ArrayList<>();

    Draft add(String defect) {
        return new Draft(defect);
    }

    List<Fault> all() {
        return List.copyOf(all);
    }

    final class Draft {
        private final String defect;
        private Function<Fault, Fault> description = Function.identity();
        private UnaryOperator<Claims> claims = UnaryOperator.identity();

        private Draft(String defect) {
            this.defect = defect;
        }

        Draft from(String source) {
            description = description.andThen(fault -> fault.from(source));
            return this;
        }

        Draft caughtBy(String rule, String words) {
            description = description.andThen(fault -> fault.caughtBy(rule, words));
            return this;
        }

        /** For a race, which may show in more than one way. */
        Draft caughtMatching(String rule, String regex) {
            description = description.andThen(fault -> fault.caughtBy(rule, Pattern.compile(regex)));
            return this;
        }

        Draft hanging() {
            description = description.andThen(fault -> fault.hanging(Duration.ofSeconds(1)));
            return this;
        }

        Draft declaring(DeclaredLimits limits) {
            claims = usual -> usual.within(limits);
            return this;
        }

        Draft lacking(Capability... capabilities) {
            claims = usual -> usual.without(capabilities);
            return this;
        }

        void as(Supplier<? extends Fixture> fixture) {
            all.add(description.apply(Fault.of(defect, fixture)));
        }

        void in(Supplier<? extends Piece> piece) {
            as(() -> new SoundFixture(piece, claims.apply(SoundFixture.inMemory())));
        }

        void onFiles(Supplier<? extends Piece> piece) {
            as(() -> new SoundFixture(piece, claims.apply(SoundFixture.onFiles())));
        }

        void changingSessions(UnaryOperator<JsonObject> change) {
            in(() -> new SoundSessions() {
                @Override
                JsonObject body(Session session) {
                    return change.apply(session.json());
                }
            });
        }

        void changingEntries(UnaryOperator<JsonObject> change) {
            in(() -> new SoundSessions() {
                @Override
                Stream<CatalogEntry> entries() {
                    return super.entries().map(entry -> CatalogEntry.fromJson(change.apply(entry.toJson())));
                }
            });
        }

        void changingQueries(UnaryOperator<CatalogQuery> change) {
            in(() -> new SoundSessions() {
                @Override
                public CatalogPage list(CatalogQuery query) {
                    return super.list(change.apply(query));
                }
            });
        }

        void ordering(Comparator<CatalogPosition> order) {
            in(() -> new SoundSessions() {
                @Override
                Comparator<CatalogPosition> order() {
                    return order;
                }
            });
        }

        /** The test gets the expected revision and the stored one. */
        void accepting(BiPredicate<Long, Long> test) {
            in(() -> new SoundSessions() {
                @Override
                boolean accepts(long expected, long actual) {
                    return test.test(expected, actual);
                }
            });
        }

        /** Each whole log, as it is read. */
        void changingLogs(UnaryOperator<EventPage> change) {
            in(() -> new SoundEvents() {
                @Override
                EventPage log(String id, String run) {
                    return change.apply(super.log(id, run));
                }
            });
        }

        void changingEvents(UnaryOperator<List<StoredEvent>> change) {
            changingLogs(log -> SoundEvents.withEvents(log, change.apply(log.events())));
        }

        void changingBatches(UnaryOperator<EventBatch> change) {
            in(() -> new SoundEvents() {
                @Override
                public void append(String id, String run, EventBatch batch) {
                    super.append(id, run, change.apply(batch));
                }
            });
        }

        void changingContent(UnaryOperator<byte[]> change) {
            in(() -> new SoundArtifacts() {
                @Override
                byte[] stored(byte[] content) {
                    return change.apply(content.clone());
                }
            });
        }

        void changingArtifactLists(UnaryOperator<List<Artifact>> change) {
            in(() -> new SoundArtifacts() {
                @Override
                public List<Artifact> list(String id) {
                    return change.apply(super.list(id));
                }
            });
        }

        /** Sessions, events and the metadata of artifacts. */
        void changingRecords(UnaryOperator<JsonObject> change) {
            in(() -> new SoundStore() {
                @Override
                JsonObject stored(JsonObject record) {
                    return change.apply(record);
                }
            });
        }

        void changingValues(UnaryOperator<Json> change) {
            changingRecords(record -> Rewrite.values(record, change).asObject());
        }

        void changingTexts(UnaryOperator<String> change) {
            changingValues(Rewrite.texts(change));
        }

        void filingScopesAs(UnaryOperator<String> key) {
            in(() -> new SoundStore() {
                @Override
                String scopeKey(String scope) {
                    return key.apply(scope);
                }
            });
        }

        void filingIdsAs(UnaryOperator<String> key) {
            in(() -> new SoundStore() {
                @Override
                String idKey(String id) {
                    return key.apply(id);
                }
            });
        }
    }
}
