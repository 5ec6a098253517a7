package dev.turnproof.tck.internal.transcript.kind;

import dev.turnproof.tck.internal.explorer.shrink.Experiments;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Reduction;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Traits;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Makes the calls of a failing case plain: how they write, how many messages they hold, and their ids and times. */
record PlainTranscripts(Traits traits, Experiments<TranscriptCall> experiments) {

    void makePlain() {
        Action usual = traits.has(Ability.SAVE) ? Action.SAVE : Action.APPEND;
        experiments.keepOrNeed(
                call -> call.action() == Action.SAVE_IF ? call.with(usual).with(0) : call,
                new Need(Need.Sort.OPTION, "a conditional save"));
        plainDemand(Demand.IDS, "a look at the messages' ids");
        plainDemand(Demand.TIMES, "a look at the messages' times");
        fewerMessages();
        if (traits.has(Ability.MESSAGE_IDS)) {
            plainIds();
        }
        if (traits.has(Ability.TIMES)) {
            plainTimes();
        }
        new PlainMessages(experiments).makePlain();
        // Each of these calls is still here because the case passed without it.
        needIf(call -> call.action() == Action.HOLD, "a loaded copy");
        needIf(call -> call.action() == Action.LOAD_AND_SPOIL, "a caller that changes what it has loaded");
        needIf(call -> call.action() == Action.SAVE_AND_SPOIL, "a caller that changes what it has saved");
        needIf(call -> call.action() == Action.SAVE && call.entries().isEmpty(), "a save of no messages");
        needIf(call -> call.demand() == Demand.ONCE, "an append that is sent again");
    }

    private void needIf(Predicate<TranscriptCall> special, String words) {
        if (experiments.calls().stream().anyMatch(special)) {
            experiments.need(new Need(Need.Sort.VALUE, words));
        }
    }

    private void plainDemand(Demand demand, String words) {
        experiments.keepOrNeed(
                call -> call.demand() == demand ? call.with(Demand.USUAL) : call, new Need(Need.Sort.VALUE, words));
    }

    private void fewerMessages() {
        List<TranscriptCall> calls = experiments.calls();
        for (int i = calls.size() - 1; i >= 0; i--) {
            int place = i;
            Reduction.fewest(
                    calls.get(place).entries(),
                    some -> !some.isEmpty() && experiments.keep(place, call -> call.with(some)),
                    count -> experiments.need(Need.count(count, count.words("message"))));
        }
    }

    private void plainIds() {
        List<String> ids = distinct(Entry::id);
        if (!ids.equals(ids.stream().sorted().toList())) {
            experiments.keepOrNeed(
                    call -> call.withEach(entry -> entry.withId("p" + (1_000_000 + ids.indexOf(entry.id())))),
                    new Need(Need.Sort.VALUE, "message ids that do not rise"));
        }
        if (distinct(entry -> List.of(String.valueOf(entry.id()), entry.message()))
                        .size()
                > ids.size()) {
            experiments.keepOrNeed(
                    call -> call.withEach(entry ->
                            entry.withId(entry.id() + "-" + entry.message().hashCode())),
                    new Need(Need.Sort.VALUE, "two messages with one id"));
        }
    }

    private void plainTimes() {
        List<String> ids = distinct(Entry::id);
        List<Instant> times = distinct(Entry::time);
        Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        boolean tie = times.size() < ids.size();
        if (tie || !times.equals(times.stream().sorted().toList())) {
            experiments.keepOrNeed(
                    call -> call.withEach(entry -> entry.withTime(start.plusSeconds(ids.indexOf(entry.id())))),
                    new Need(
                            Need.Sort.VALUE,
                            "times that do not rise",
                            tie ? "messages with one time" : "a time that steps back"));
        }
    }

    private <T> List<T> distinct(Function<Entry, T> trait) {
        return experiments.calls().stream()
                .flatMap(call -> call.entries().stream())
                .map(trait)
                .distinct()
                .toList();
    }
}
