package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.updatedAt;
import static dev.turnproof.tck.internal.store.call.StoreReply.INVALID_CURSOR;

import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreAttempt;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** A walk through the catalog misses nothing and repeats nothing. */
public interface PagingRules extends Contract {
    @Tag("catalog")
    @Rule(
            id = "CAT-20",
            text = "Every page but the last is full, and only those have a cursor.",
            cause = "a cursor is given whenever a page is full, or it leaves out the id or the pinned flag")
    default void pagesAreFull(SessionProbe sessions) {
        Edits.createMixed(sessions, 12);
        for (int limit : List.of(1, 2, 3, 5, 11, 12, 13)) {
            sessions.checkWalk(CatalogQuery.first(limit));
        }
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-21",
            text = "Filters apply before the limit, on every page.",
            cause = "a page is cut first and filtered afterwards, or later pages forget the filter")
    default void filtersApplyBeforeTheLimit(SessionProbe sessions) {
        Edits.createMixed(sessions, 24);
        for (int limit : List.of(1, 2, 4)) {
            Edits.filters(sessions.probe(), limit).forEach(sessions::checkWalk);
        }
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-22",
            text =
                    "A walk returns each unchanged session once, whatever is created, moved or deleted between its pages.",
            cause = "the cursor is an offset, or names a session whose place is looked up again")
    default void walkSurvivesWrites(SessionProbe sessions) {
        for (Consumer<Interruption> write : Interruption.WRITES) {
            sessions.probe().afresh(fresh -> {
                var walked = new SessionProbe(fresh);
                var stored = IntStream.range(0, 6)
                        .mapToObj(i -> walked.create("s" + i, updatedAt(-i / 3)))
                        .toList();
                CatalogPage page = walked.checkPage(CatalogQuery.first(2));
                write.accept(Interruption.after(page, walked, stored));

                walked.checkWalk(CatalogQuery.first(2).withCursor(page.nextCursor()));
            });
        }
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-23",
            text = "A cursor can be used again, with another limit, and beside other walks.",
            cause = "the cursor is a page number, or a handle to state that moves or expires")
    default void cursorsAreValues(SessionProbe sessions) {
        Edits.createMixed(sessions, 8);
        String cursor = sessions.checkPage(CatalogQuery.first(3)).nextCursor();
        for (int limit : List.of(3, 3, 1, 2, 7)) {
            sessions.checkWalk(CatalogQuery.first(limit == 3 ? 2 : 1));

            sessions.checkWalk(CatalogQuery.first(limit).withCursor(cursor));
        }
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-24",
            text = "A string that is plainly no cursor is refused.",
            cause = "a cursor that does not parse is taken for none, or its error escapes untyped")
    default void rubbishCursorIsRefused(SessionProbe sessions) {
        for (int stored = 0; stored < 2; stored++) {
            for (String rubbish : List.of("this is not a cursor!", "!!!", "%%% \u2603 ???")) {
                sessions.probe()
                        .attempt(new SessionCall.Listing(CatalogQuery.first(2).withCursor(rubbish)))
                        .is(INVALID_CURSOR);
            }
            sessions.create("s" + stored);
        }
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-25",
            text = "A cursor of the wrong shape gets a refusal or a page, and no storage error.",
            cause = "the cursor is decoded but not validated",
            level = Level.SHOULD)
    default void misshapenCursorIsNoError(SessionProbe sessions) {
        Edits.createMixed(sessions, 3);
        String real = String.valueOf(sessions.checkPage(CatalogQuery.first(1)).nextCursor());
        // The Base64 ones hold {}, [], null, 123 and ["a"].
        for (String cursor : List.of(
                real.substring(0, real.length() / 2), "e30=", "W10=", "bnVsbA==", "MTIz", "WyJhIl0=", "{}", "-1")) {
            StoreAttempt answer = sessions.tryList(CatalogQuery.first(2).withCursor(cursor));

            answer.is(
                    "invalid_cursor",
                    answer.reply().equals(INVALID_CURSOR) || answer.reply() instanceof StoreReply.Page);
        }
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-26",
            text = "A cursor works after any id, in any scope and workspace.",
            cause = "the cursor joins its parts with a character that an id may hold, or has a length limit")
    default void cursorsHoldAnyId(SessionProbe sessions) {
        var ids =
                new ArrayList<>(NearIds.longest("id", sessions.probe().limits().idBytes()));
        NearIds.SEPARATORS.forEach(separator -> ids.add("a" + separator + "b" + separator));
        ids.addAll(List.of("a'b", "a\"b", "a%41", "???>>>", "c ", " c", "1", "007", "null"));
        Edits.createEach(sessions, ids);
        Edits.walkWithLongestNames(sessions.probe());

        sessions.checkWalk(CatalogQuery.first(1));
    }
}
