package dev.turnproof.tck.internal.explorer;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.CaseText;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.run.Played;
import dev.turnproof.tck.internal.explorer.shrink.Names;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Says what a shrunk case means: which promise it breaks, what it needs, and what may cause it. */
record Diagnoser<C, R>(RuleInfo rule, SubjectKind<?, C, R> kind, Shrunk<C, R> shrunk) {
    private static final int SHORT_CASE = 12;

    Evidence evidence() {
        Failure<C, R> failure = shrunk.failure();
        boolean whole =
                shrunk.suspects().isEmpty() && failure.history().stream().noneMatch(Played::isNote);
        Evidence evidence = new CaseText<>(kind.wording())
                .of(whole || failure.history().size() <= SHORT_CASE ? failure : abridged(failure));
        if (!shrunk.suspects().isEmpty()) {
            evidence = evidence.withProblem((evidence.problem()
                            + "\nThe case was not shrunk to the end. It may need less than is shown, or calls on other records.")
                    .strip());
        }

        // What a rule did by other means is not in the plan, so such a finding is repeated by running the rule.
        JsonObject saved = failure.history().stream().anyMatch(Played::isNote)
                ? JsonObject.EMPTY
                : SavedCase.write(failure.plan(), kind)
                        .with(
                                Diagnosis.STORY,
                                kind.story(shrunk, family(), summary()).orElse(null));
        return evidence.withDiagnosis(new Diagnosis(
                family(),
                signature().toString(),
                summary(),
                shrunk.needs().stream().map(Need::words).distinct().toList(),
                Guesses.of(shrunk),
                saved));
    }

    /** Without the calls on other keys. */
    private Failure<C, R> abridged(Failure<C, R> failure) {
        Spec<?, C, R> spec = kind.spec();
        Function<C, Object> trait = spec.overview(call()).isPresent()
                ? kind.wording()::area
                : call -> List.of(spec.key(call), kind.wording().scope(call));
        List<Played<C, R>> shown = failure.history().stream()
                .map(played -> new Played<>(
                        played.move(),
                        played.operations().stream()
                                .filter(made -> trait.apply(made.call()).equals(trait.apply(call())))
                                .toList(),
                        played.serial(),
                        played.note(),
                        played.moment()))
                .toList();
        return new Failure<>(shown, failure.culprit(), failure.mismatch(), failure.context());
    }

    private C call() {
        return shrunk.failure().culprit().call();
    }

    private MismatchKind mismatch() {
        return shrunk.failure().mismatch().kind();
    }

    Signature signature() {
        Wording<C, R> wording = kind.wording();
        List<Move<C>> plan = shrunk.failure().plan();
        boolean timed = shrunk.failure().dependsOnTiming();
        // Which calls meet in a race, and which is cut by a kill, is luck.
        Set<String> after = plan.stream()
                .limit(timed ? 0 : plan.size() - 1L)
                .flatMap(move -> move.calls().stream())
                .filter(kind.spec()::writes)
                .map(wording::verb)
                .collect(Collectors.toSet());
        var when = new HashSet<>(keys(Need.Sort.DISRUPTION, Need.Sort.OVERLAP, Need.Sort.INSTANCES));
        if (timed || !shrunk.suspects().isEmpty()) {
            when.add(timed ? Signature.TIMING : Signature.UNSHRUNK);
        }
        return new Signature(
                wording.area(call()),
                wording.verb(call()),
                mismatch(),
                after,
                when,
                keys(Need.Sort.OPTION, Need.Sort.COUNT),
                keys(Need.Sort.SIZE, Need.Sort.VALUE, Need.Sort.NAMES, Need.Sort.SCOPES));
    }

    private Set<String> keys(Need.Sort... sorts) {
        return shrunk.all()
                .filter(need -> List.of(sorts).contains(need.sort()))
                .map(Need::key)
                .filter(key -> !key.equals(Need.SEVERAL))
                .collect(Collectors.toSet());
    }

    private Family family() {
        var possible = new ArrayList<Family>();
        boolean disrupted = shrunk.hasMeasured(Need.Sort.DISRUPTION);
        if (disrupted) {
            possible.add(Family.DURABILITY);
        }
        if (crossed()) {
            possible.add(Family.SCOPE);
        }
        // A count can push a record out of a cache or an index without anything having crossed.
        if (possible.isEmpty() || (!disrupted && shrunk.has(Need.Sort.COUNT) && mismatch() != MismatchKind.FOREIGN)) {
            possible.addAll(0, kind.families(shrunk));
        }
        // Where no experiment could tell, a disruption counts only in a rule that is about it.
        if (shrunk.has(Need.Sort.DISRUPTION) && mismatch() != MismatchKind.FOREIGN) {
            possible.add(Family.DURABILITY);
        }
        return possible.contains(rule.family()) ? rule.family() : possible.get(0);
    }

    /** Whether data or an effect went from one scope or id to another. */
    private boolean crossed() {
        if (mismatch() == MismatchKind.FOREIGN || shrunk.hasMeasured(Need.Sort.SCOPES)) {
            return true;
        }
        Map<String, Set<String>> names = kind.in(shrunk.failure().plan().stream()
                .flatMap(move -> move.calls().stream())
                .toList());
        boolean severalScopes = names.getOrDefault(Names.SCOPE, Set.of()).size() > 1;
        if (shrunk.failure().dependsOnTiming() || !shrunk.suspects().isEmpty()) {
            // No experiment could say so, and only a rule about scopes suggests it.
            return rule.family() == Family.SCOPE
                    && mismatch() != MismatchKind.ERROR
                    && mismatch() != MismatchKind.HANG
                    && (severalScopes || shrunk.has(Need.Sort.SCOPES) || shrunk.hasMeasured(Need.Sort.NAMES));
        }
        // Ids that a list orders or filters wrongly have not been taken for each other.
        boolean confusedIds = shrunk.has(Need.Sort.NAMES)
                && names.values().stream().anyMatch(ofRole -> ofRole.size() > 1)
                && kind.spec().overview(call()).isEmpty()
                && mismatch() != MismatchKind.OUT_OF_ORDER;
        return severalScopes || confusedIds;
    }

    private String summary() {
        return kind.summary(shrunk.failure()).orElseGet(this::usualSummary);
    }

    private String usualSummary() {
        Wording<C, R> wording = kind.wording();
        String verb = wording.verb(call());
        String subject = ("aeiou".indexOf(verb.charAt(0)) < 0 ? "a " : "an ") + verb + " of " + wording.area(call());
        return subject
                + switch (mismatch()) {
                    case MISSING -> " misses what was saved";
                    case SURPLUS -> " shows what should not be there";
                    case ALTERED -> " gives something other than was saved";
                    case OUT_OF_ORDER -> " is out of order";
                    case FOREIGN -> " shows what belongs to another";
                    case WRONGLY_ACCEPTED -> " is accepted where it must be refused";
                    case WRONGLY_REFUSED -> " gets a refusal that is not due";
                    case WRONG_REVISION -> " gives a wrong revision";
                    case RUN_TWICE -> " runs twice";
                    case FALSE_SUCCESS -> " reports a success that did not happen";
                    case ERROR -> " fails with an error";
                    case HANG -> " never answers";
                };
    }
}
