package dev.turnproof.tck.internal.explorer;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.plan.PlanJson;
import dev.turnproof.tck.internal.explorer.run.CaseText;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.shrink.Names;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.explorer.spec.Wording;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a shrunk case means: which promise it breaks, what it needs, and whether the rule's guess fits. */
record Diagnoser<C, R>(RuleInfo rule, SubjectKind<?, C, R> kind, Shrunk<C, R> shrunk) {
    private static final int VERSION = 1;

    Evidence evidence() {
        Failure<C, R> failure = shrunk.failure();
        Family family = family();
        var needs = new ArrayList<>(shrunk.needs().stream().map(Need::words).toList());
        Evidence evidence = new CaseText<>(kind.wording()).of(failure);
        if (!shrunk.suspects().isEmpty()) {
            evidence = evidence.withProblem((evidence.problem()
                            + "\nThe case could not be shrunk to the end, so it may hold more than it needs.")
                    .strip());
        }
        JsonObject saved = PlanJson.write(failure.plan(), kind::encode).with("version", VERSION);
        return evidence.withDiagnosis(new Diagnosis(
                family, signature().toString(), summary(), needs, guessFits(family) ? rule.cause() : "", saved));
    }

    static <C> List<Move<C>> savedPlan(JsonObject saved, SubjectKind<?, C, ?> kind) {
        try {
            if (saved.integer("version") != VERSION) {
                throw new JsonException(
                        "it has version " + saved.integer("version") + ", and this kit reads version " + VERSION);
            }
            return PlanJson.read(saved, kind::decode);
        } catch (RuntimeException e) {
            throw new CannotRunException("The saved case cannot be read: " + e.getMessage());
        }
    }

    private C call() {
        return shrunk.failure().culprit().call();
    }

    private MismatchKind mismatch() {
        return shrunk.failure().mismatch().kind();
    }

    private List<C> earlierWrites() {
        Spec<?, C, R> spec = kind.spec();
        List<Move<C>> plan = shrunk.failure().plan();
        return plan.subList(0, plan.size() - 1).stream()
                .flatMap(move -> move.calls().stream())
                .filter(spec::writes)
                .toList();
    }

    private Signature signature() {
        Wording<C, R> wording = kind.wording();
        Map<Boolean, Set<String>> keys = shrunk.all()
                .collect(Collectors.partitioningBy(
                        need -> need.sort().isOfContent(), Collectors.mapping(Need::key, Collectors.toSet())));
        // Which calls meet in a race, and which is cut by a kill, is luck.
        Set<String> after = shrunk.failure().dependsOnTiming()
                ? Set.of()
                : earlierWrites().stream().map(wording::verb).collect(Collectors.toSet());
        return new Signature(
                wording.area(call()),
                wording.verb(call()),
                mismatch(),
                after,
                keys.getOrDefault(false, Set.of()),
                keys.getOrDefault(true, Set.of()));
    }

    private Family family() {
        var possible = new ArrayList<Family>();
        if (shrunk.has(Need.Sort.DISRUPTION)) {
            possible.add(Family.DURABILITY);
        }
        if (crossed()) {
            possible.add(Family.SCOPE);
        }
        // A count can push a record out of a cache or an index without anything having crossed.
        if (possible.isEmpty() || (!shrunk.has(Need.Sort.DISRUPTION) && shrunk.has(Need.Sort.COUNT))) {
            possible.addAll(0, kind.families(shrunk));
        }
        return possible.contains(rule.family()) ? rule.family() : possible.get(0);
    }

    /** Whether data or an effect went from one scope or id to another. */
    private boolean crossed() {
        if (mismatch() == MismatchKind.FOREIGN || shrunk.has(Need.Sort.SCOPES)) {
            return true;
        }
        Spec<?, C, R> spec = kind.spec();
        if (shrunk.failure().dependsOnTiming()
                || (shrunk.needs().isEmpty() && !shrunk.suspects().isEmpty())) {
            // Nothing was measured that could say so, and only a rule about scopes has shown it.
            return rule.family() == Family.SCOPE
                    && kind.in(earlierWritesAndOverlap())
                                    .getOrDefault(Names.SCOPE, Set.of())
                                    .size()
                            > 1;
        }
        Map<String, Set<String>> names = kind.in(
                Stream.concat(earlierWrites().stream(), Stream.of(call())).toList());
        if (names.getOrDefault(Names.SCOPE, Set.of()).size() > 1) {
            return true;
        }
        boolean oddNames =
                shrunk.has(Need.Sort.NAMES) && names.values().stream().anyMatch(ofRole -> ofRole.size() > 1);
        if (spec.overview(call()).isPresent() || mismatch() == MismatchKind.OUT_OF_ORDER) {
            return oddNames && mismatch() == MismatchKind.SURPLUS && rule.family() == Family.SCOPE;
        }
        return oddNames
                || earlierWrites().stream()
                        .anyMatch(write ->
                                kind.wording().area(write).equals(kind.wording().area(call()))
                                        && !spec.key(write).equals(spec.key(call())));
    }

    private List<C> earlierWritesAndOverlap() {
        return shrunk.failure().plan().stream()
                .flatMap(move -> move.calls().stream())
                .toList();
    }

    /** A rule's guess is about what the rule puts to the subject, so it fits only a case that needs that. */
    private boolean guessFits(Family family) {
        if (family != rule.family() || mismatch() == MismatchKind.HANG) {
            return false;
        }
        boolean content = shrunk.has(Need.Sort.VALUE) || shrunk.has(Need.Sort.NAMES);
        boolean volume = shrunk.has(Need.Sort.SIZE) || shrunk.has(Need.Sort.COUNT);
        return switch (rule.phase()) {
            case EXAMPLE -> mismatch() != MismatchKind.ERROR || content;
            case EDGE -> content || volume;
            case RESTART, KILL, LAST ->
                shrunk.has(Need.Sort.DISRUPTION)
                        || !shrunk.suspects().isEmpty()
                        || (shrunk.needs().isEmpty() && rule.phase() == Phase.LAST);
            case RACE -> shrunk.failure().dependsOnTiming();
            case VOLUME -> volume;
            default -> false;
        };
    }

    private String summary() {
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
