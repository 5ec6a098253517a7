package dev.turnproof.tck.internal.checkpoint.rules;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.internal.checkpoint.call.ThreadKey;
import dev.turnproof.tck.internal.checkpoint.plans.SaverProbe;
import dev.turnproof.tck.internal.checkpoint.plans.ThreadCalls;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Threads, and the tenants that own them, are kept apart. */
public interface IsolationRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-601",
            since = 2,
            text = "No write to a thread shows in another.",
            cause = "a statement without the thread in its condition")
    default void threadsAreApart(SaverProbe saver) {
        keepsApart(saver, List.of(saver.thread(), saver.thread()));
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-602",
            since = 2,
            text = "A checkpoint's id gives no access to it from another thread.",
            cause = "a read or an update by the checkpoint id alone")
    default void checkpointIdsStayInTheirThread(SaverProbe saver) {
        ThreadCalls owner = saver.thread();
        ThreadCalls other = saver.thread();
        saver.play(owner.put(), other.put(), other.get(owner.id(1)), other.replace(owner.id(1)));
        saver.readBackTwice();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-603",
            since = 2,
            phase = Phase.EDGE,
            text = "Thread ids that are nearly the same name different threads, or are refused.",
            cause = "ids are folded, cut or cleaned up for a file name, or matched as a prefix or a pattern")
    default void nearThreadIdsAreApart(SaverProbe saver) {
        for (NearIds group : NearIds.values()) {
            saver.afresh(fresh -> keepsApart(
                    fresh, near(fresh, group::around).map(fresh::thread).toList()));
        }
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-604",
            since = 2,
            phase = Phase.EDGE,
            text = "What a release puts aside does not show as another thread.",
            cause = "the copy of a released thread is named as a live thread would be")
    default void releasedThreadsStayOutOfSight(SaverProbe saver) {
        keepsApart(
                saver,
                near(
                                saver,
                                base -> Stream.concat(
                                                Stream.of(base),
                                                ThreadKey.SUFFIXES.stream().map(base::concat))
                                        .toList())
                        .map(saver::thread)
                        .toList());
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-605",
            since = 2,
            text = "One thread id under two tenants names two threads.",
            cause = "a key or a cache without the tenant")
    default void tenantsAreApart(SaverProbe saver) {
        saver.requireTenants();
        String id = saver.newId();
        ThreadCalls owner = saver.thread(id);
        ThreadCalls other = saver.thread(saver.trial().newScope(), id);
        keepsApart(saver, List.of(owner, other));
        saver.play(owner.put(), other.put(), other.get(owner.id(4)), other.replace(owner.id(4)));
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-606",
            since = 2,
            phase = Phase.EDGE,
            text = "Tenants whose names are nearly the same, or run into a thread id, are kept apart.",
            cause = "the tenant and the thread id are joined with a separator that either may hold")
    default void nearTenantsAreApart(SaverProbe saver) {
        saver.requireTenants();
        for (NearIds group : List.of(NearIds.CASE, NearIds.SPACES, NearIds.PREFIXES, NearIds.PATTERNS)) {
            saver.afresh(fresh -> {
                String id = fresh.newId();
                keepsApart(
                        fresh,
                        near(fresh, group::around)
                                .map(name -> fresh.thread(new Scope(name), id))
                                .toList());
            });
        }
        for (String separator : NearIds.SEPARATORS) {
            saver.afresh(fresh -> {
                String tenant = fresh.newId();
                String id = fresh.newId();
                keepsApart(
                        fresh,
                        List.of(
                                fresh.thread(new Scope(tenant + separator + "x"), id),
                                fresh.thread(new Scope(tenant), "x" + separator + id)));
            });
        }
    }

    private static Stream<String> near(SaverProbe saver, Function<String, List<String>> around) {
        if (saver.limits().uuidIds()) {
            throw Undecided.notApplicable("the saver takes only UUIDs as ids");
        }
        return around.apply(saver.newId()).stream().filter(saver.limits()::admitsId);
    }

    /** The first thread goes through every kind of write, while the others are empty and then while they are in use. */
    private static void keepsApart(SaverProbe saver, List<ThreadCalls> threads) {
        ThreadCalls first = threads.get(0);
        List<ThreadCalls> others = threads.subList(1, threads.size());
        if (saver.accepts(first.put())) {
            others.forEach(other -> saver.play(other.list(), other.latest()));
            saver.play(first.release());
            others.forEach(other -> saver.play(other.list()));
        }
        List<ThreadCalls> inUse =
                others.stream().filter(other -> saver.accepts(other.put())).toList();
        if (saver.accepts(first.put())) {
            saver.play(first.replaceLatest(), first.list(), first.release());
        }
        saver.readBackTwice();
        inUse.forEach(other -> saver.play(other.release()));
    }
}
