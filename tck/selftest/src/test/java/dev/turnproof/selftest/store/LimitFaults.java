package dev.turnproof.selftest.store;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.session.Session;
import dev.turnproof.tck.fixture.DeclaredLimits;
import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;

/** Stores with a limit that they do not declare, or that do something other than refuse what lies outside it. */
final class LimitFaults {
    private LimitFaults() {}

    static void addTo(Faults faults) {
        DeclaredLimits none = DeclaredLimits.NONE;

        undeclared(faults, "ids that are no UUIDs", "HIST-01", none.withUuidIds());
        undeclared(faults, "ids over 64 bytes", "SCOPE-44", none.withIdBytes(64));
        undeclared(faults, "NUL", "HIST-23", none.refusing(DeclaredLimits.NUL_AND_UNPAIRED_SURROGATES));
        undeclared(
                faults, "half a surrogate pair", "HIST-24", none.refusing(DeclaredLimits.NUL_AND_UNPAIRED_SURROGATES));
        undeclared(faults, "records over 400 KB", "HIST-50", none.withRecordBytes(400_000));
        undeclared(faults, "artifacts over 1 MB", "ART-20", none.withArtifactBytes(1_000_000));
        undeclared(faults, "records over 32 levels deep", "HIST-41", none.withDepth(32));

        faults.add("lists lag, and the fixture does not say so")
                .caughtBy("CAT-01", "\"plain\" is missing")
                .in(() -> new LaggingSessions(Duration.ofMinutes(1)));

        faults.add("a schema has foreign keys, and the fixture has no hooks")
                .caughtBy("HIST-01", "violates the foreign key")
                .as(() -> new ForeignKeys(false));

        faults.add("a character that is declared refused is removed")
                .declaring(none.refusing("\0"))
                .caughtBy("HIST-23", "is \"\", not \"\\u0000\"")
                .changingTexts(text -> text.replace("\0", ""));

        faults.add("a character that is declared refused is a storage error")
                .declaring(none.refusing("\0"))
                .caughtBy("HIST-23", "-> an error")
                .changingTexts(text -> {
                    if (text.contains("\0")) {
                        throw new StorageException("invalid byte sequence");
                    }
                    return text;
                });

        faults.add("text beyond the declared size is cut")
                .declaring(none.withRecordBytes(60_000))
                .caughtBy("HIST-50", "is cut to 60,000 characters")
                .changingTexts(text -> Rewrite.cut(text, 60_000));

        faults.add("content beyond the declared size is cut")
                .declaring(none.withArtifactBytes(60_000))
                .caughtBy("ART-20", "content is cut to 60,000 bytes")
                .changingContent(content -> Arrays.copyOf(content, Math.min(60_000, content.length)));

        faults.add("what lies beyond the declared depth is dropped")
                .declaring(none.withDepth(20))
                .caughtBy("HIST-41", "is missing; it was {\"in\":")
                .changingRecords(record -> Rewrite.without(record, (name, value) -> value.depth() >= 20));

        faults.add("ids beyond the declared length are cut")
                .declaring(none.withIdBytes(64))
                .caughtBy("SCOPE-44", "-> already_exists")
                .filingIdsAs(id -> Rewrite.cut(id, 64));

        faults.add("an id that is no UUID is filed under the nil UUID")
                .declaring(none.withUuidIds())
                .caughtBy("SCOPE-30", "-> already_exists")
                .filingIdsAs(id -> none.withUuidIds().admitsId(id) ? id : new UUID(0, 0).toString());

        faults.add("a session is refused for its size after the old one is gone")
                .declaring(none.withRecordBytes(60_000))
                .caughtBy("HIST-50", "-> nothing expected:")
                .in(() -> new SoundSessions() {
                    @Override
                    long save(Session session) {
                        remove(session.id());
                        Limits.requireSize("session", session.json().toBytes().length, 60_000);
                        return super.save(session);
                    }
                });

        faults.add("the real size limit is below the declared one")
                .declaring(none.withRecordBytes(60_000))
                .caughtBy("HIST-51", "-> rejected")
                .changingSessions(session -> {
                    Limits.requireSize("session", session.toBytes().length, 59_999);
                    return session;
                });

        faults.add("lists lag for longer than declared")
                .declaring(none.withListLag(Duration.ofMillis(20)))
                .caughtBy("CAT-01", "\"plain\" is missing")
                .in(() -> new LaggingSessions(Duration.ofMinutes(1)));
    }

    private static void undeclared(Faults faults, String refused, String rule, DeclaredLimits real) {
        faults.add("a store refuses " + refused + " and does not say so")
                .caughtBy(rule, "-> rejected expected:")
                .in(() -> new NarrowStore(real));
    }
}
