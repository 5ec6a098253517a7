package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Lineup;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Operation;
import dev.turnproof.tck.internal.explorer.run.Played;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.instance.Instances;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.call.TranscriptView;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Crosses what lanes do with who they are and what they write, and plays each mix as a race. */
public final class TranscriptRaces {
    /** First writes and later ones take different paths in many stores. */
    private static final Ingredient<Integer> BEFORE = Ingredient.of("messages before", List.of(2, 0));

    private static final Ingredient<Boolean> CROWDED = Ingredient.of("more than two lanes", List.of(false, true));
    private static final long QUICK_ROUND_NANOS = 100_000_000;

    private final TranscriptProbe probe;
    private int width = 1;
    private int spare;
    private boolean listsAfterwards;

    /** What one lane does with a transcript. */
    private interface LanePlan {
        List<TranscriptCall> of(int lane, Key key, Function<Action, TranscriptCall> call);
    }

    public TranscriptRaces(Trial trial) {
        this.probe = new TranscriptProbe(trial);
        this.spare = trial.effort().pick(100, 6_000, 200_000);
    }

    public TranscriptProbe probe() {
        return probe;
    }

    /** Any call may fail, but some order of them must explain every answer, and what a load gives afterwards. */
    public void areAtomic(List<Action> leads, List<Action> rivals) {
        Ingredient<Action> lead = Ingredient.of("first lane", leads);
        Ingredient<Action> rival = Ingredient.of("other lanes", rivals);
        cross(List.of(lead, rival), false, (store, mix) -> (lane, key, call) -> {
            TranscriptCall own = call.apply(mix.get(lane == 0 ? lead : rival)).refusable();
            return Collections.nCopies(own.writes() || mix.get(lead) == Action.DELETE ? 1 : 4, own);
        });
    }

    /** Where turns hold copies, a writer may be told that its copy is out of date. One of them must get through. */
    public void doNotFail() {
        Ingredient<Action> way = Ingredient.of("write", probe.ways());
        Demand demand = probe.has(Ability.HANDLES) ? Demand.REFUSABLE : Demand.USUAL;
        cross(
                List.of(way),
                false,
                (store, mix) ->
                        (lane, key, call) -> List.of(call.apply(mix.get(way)).with(demand)));
    }

    /** Each lane starts a transcript of its own and writes to it twice. */
    public void areIndependent() {
        Ingredient<Action> way = Ingredient.of("write", probe.ways()).where(action -> action != Action.SAVE_IF);
        cross(List.of(way), true, (store, mix) -> (lane, unused, call) -> {
            Key own = store.newKey();
            return Stream.of(Action.CREATE, mix.get(way), mix.get(way))
                    .filter(action -> action != Action.CREATE || store.has(Ability.CREATE))
                    .map(action -> call.apply(action).with(own))
                    .toList();
        });
    }

    /** Each lane starts two transcripts of its own and deletes one, all of which the list must show afterwards. */
    public void keepTheListRight() {
        probe.require(Ability.LIST);
        listsAfterwards = true;
        Action way = probe.ways().get(0);
        cross(List.of(), true, (store, mix) -> (lane, unused, call) -> {
            var calls = new ArrayList<TranscriptCall>();
            for (Key own : List.of(store.newKey(), store.newKey())) {
                calls.addAll(
                        store.has(Ability.CREATE)
                                ? List.of(call.apply(Action.CREATE).with(own))
                                : List.of());
                calls.add(call.apply(way).with(own).refusable());
            }
            calls.add(call.apply(Action.DELETE).with(calls.get(0).key()).refusable());
            return calls;
        });
    }

    private void cross(List<Ingredient<?>> own, boolean apart, BiFunction<TranscriptProbe, Mix, LanePlan> plans) {
        Trial trial = probe.trial();
        Ingredient<Lineup> lineups = Lineup.all(trial);
        Ingredient<MessageKind> kinds =
                KeptContent.kinds(probe).where(kind -> kind.with("a").size() == 1);
        // Opening must not count against the time for races.
        lineups.values().stream()
                .flatMap(lineup -> lineup.lanes().stream())
                .distinct()
                .forEach(via -> Instances.of(trial, new TranscriptView()).get(trial, via));
        Ingredient<Thresholds.Size> sizes =
                Thresholds.sizes(trial, trial.claims().limits().recordBytes() / 20, Thresholds.SMALL, Thresholds.PAGES);
        var ingredients = new ArrayList<>(own);
        ingredients.addAll(List.of(lineups, CROWDED, kinds, sizes));
        ingredients.addAll(apart ? List.of() : List.of(BEFORE));
        Crossing.repeated(trial, Budgets.race(trial), "race", ingredients)
                .forEach(mix -> probe.afresh(store -> {
                    long start = System.nanoTime();
                    List<Via> vias = mix.get(lineups).lanes();
                    boolean met = race(
                            store,
                            mix,
                            mix.get(CROWDED) ? vias : vias.subList(0, 2),
                            mix.get(kinds),
                            apart,
                            plans.apply(store, mix));
                    if (listsAfterwards) {
                        // A call that failed may have taken effect, which the reads settle.
                        store.readBack();
                        store.send(Action.LIST, store.newKey());
                    }
                    if (mix.get(sizes).equals(Thresholds.SMALL)) {
                        adaptWidth(met || apart, System.nanoTime() - start);
                    }
                }));
    }

    /**
     * On a busy machine, calls that take microseconds meet only when a lane is preempted inside one. So while quick races
     * bring no overlap, the lanes go through more transcripts each time, up to a total.
     */
    private void adaptWidth(boolean met, long nanos) {
        spare -= width - 1;
        int wanted =
                nanos < (met ? QUICK_ROUND_NANOS / 10 : QUICK_ROUND_NANOS) ? Math.min(1_024, 4 * width) : width * 3 / 4;
        width = Math.max(1, Math.min(wanted, spare));
    }

    /** Whether calls on one transcript overlapped. */
    private boolean race(
            TranscriptProbe store, Mix mix, List<Via> vias, MessageKind kind, boolean apart, LanePlan plan) {
        Supplier<List<Entry>> content = () -> store.samples()
                .entries(kind.with(Texts.plain(
                        mix.get(Thresholds.SIZE).bytes(), store.trial().random())));
        List<Key> keys = Stream.generate(() -> apart ? store.newKey() : prepare(store, mix.get(BEFORE)))
                .limit(mix.get(Thresholds.SIZE).equals(Thresholds.SMALL) ? width : Math.min(width, 4))
                .toList();
        var lanes = new ArrayList<Lane<TranscriptCall>>();
        for (Via via : vias) {
            List<TranscriptCall> calls = keys.stream()
                    .flatMap(key -> plan
                            .of(
                                    lanes.size(),
                                    key,
                                    action -> TranscriptCall.of(action, key)
                                            .with(
                                                    switch (action) {
                                                        case APPEND -> content.get();
                                                        case SAVE, SAVE_IF ->
                                                            SampleEntries.join(
                                                                    store.samples()
                                                                            .next(1),
                                                                    content.get());
                                                        default -> List.<Entry>of();
                                                    }))
                            .stream())
                    .toList();
            lanes.add(new Lane<>(via, calls, false));
        }
        store.execution().play(new Move.Overlap<>(lanes, Optional.empty()));
        List<Played<TranscriptCall, TranscriptReply>> history =
                store.execution().history();
        List<Operation<TranscriptCall, TranscriptReply>> calls =
                history.get(history.size() - 1).operations();
        if (calls.stream().allMatch(made -> made.reply() == null)) {
            throw store.execution()
                    .refute(new Mismatch(MismatchKind.ERROR, "success", "Every one of the simultaneous calls failed."));
        }
        var lastEnd = new HashMap<Key, Long>();
        for (Operation<TranscriptCall, TranscriptReply> made : calls) {
            Long earlier = lastEnd.put(made.call().key(), made.end());
            if (earlier != null && made.start() - earlier < 0) {
                return true;
            }
        }
        return false;
    }

    private static Key prepare(TranscriptProbe store, int messages) {
        Key key = messages == 0 ? store.newKey() : store.start(messages);
        if (messages == 0) {
            store.create(key);
        }
        if (store.has(Ability.VERSIONS)) {
            store.send(Action.VERSION, key);
        }
        return key;
    }
}
