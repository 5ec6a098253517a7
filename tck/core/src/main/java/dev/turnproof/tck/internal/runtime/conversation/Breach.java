package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.harness.evidence.TurnResemblance;
import dev.turnproof.tck.rule.Family;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A fact that no honest runtime could have produced. */
public final class Breach extends AssertionError {
    private static final long serialVersionUID = 1L;

    /** What differs between two cases of one defect: quoted texts, lists, numbers and a subject's own errors. */
    private static final Pattern VALUES = Pattern.compile(
            "\"(?:\\\\.|[^\"\\\\])*+\"(?: \\([\\d,]+ characters\\))?|\\[[^]]*]|\\d+(?: items?)?|(?s)(?<=came to: |failed: ).*");

    private final Family family;
    private final MismatchKind kind;
    private final String area;
    private transient Set<Circumstance> circumstances = Set.of();

    /** @param area the evidence that is wrong, such as "the model's history"; it is the subject of its summary */
    Breach(Family family, MismatchKind kind, String area, String problem) {
        super(Character.toUpperCase(problem.charAt(0)) + problem.substring(1) + ".");
        this.family = kind == MismatchKind.FOREIGN ? Family.SCOPE : family;
        this.kind = kind;
        this.area = area;
    }

    /** The promise that it breaks if it needs no stranger, restart or overlap. */
    public Family family() {
        return family;
    }

    /** Those of the session in which it came. */
    public Set<Circumstance> circumstances() {
        return circumstances;
    }

    Breach under(Set<Circumstance> met) {
        circumstances = met;
        return this;
    }

    public String area() {
        return area;
    }

    public MismatchKind kind() {
        return kind;
    }

    /** What is wrong, as a clause that is the same for every case of one defect. */
    public String summary() {
        return area
                + switch (kind) {
                    case MISSING -> " lacks a part";
                    case SURPLUS -> " shows what should not be there";
                    case OUT_OF_ORDER -> " is out of order";
                    case FOREIGN -> " crosses between sessions";
                    case RUN_TWICE -> " runs twice";
                    case WRONGLY_ACCEPTED -> " runs when it must not";
                    case WRONGLY_REFUSED, ERROR -> " fails for no reason";
                    case FALSE_SUCCESS -> " shows a success that did not happen";
                    default -> " differs from what happened";
                };
    }

    /** The wording that every case of one defect shares. */
    public static String withoutValues(String problem) {
        return VALUES.matcher(problem).replaceAll("_");
    }

    /** What should have come of the step, in a few words. */
    public String expected() {
        return switch (kind) {
            case RUN_TWICE -> "one run";
            case WRONGLY_ACCEPTED -> "no run";
            case WRONGLY_REFUSED, ERROR -> "no failure";
            case FALSE_SUCCESS -> "no success";
            default -> "what happened in " + area;
        };
    }

    /**
     * For a conversation that a rule or a story has spelled out, and that is therefore not shrunk. Two breaches are one
     * defect if they are worded alike, and the second has all the circumstances of the first.
     */
    public Evidence diagnosed(Family ofRule) {
        // A false success that a stranger or a rival has met is still just that, and nothing has crossed or been lost.
        boolean fits = circumstances.stream().anyMatch(one -> one.family() == ofRule)
                && (kind != MismatchKind.FALSE_SUCCESS || ofRule == Family.DURABILITY);
        String problem = String.valueOf(getMessage());
        String wording = withoutValues(problem);
        Set<String> when = circumstances.stream()
                .filter(one -> !one.isNarrow())
                .map(Circumstance::toString)
                .collect(Collectors.toSet());
        String signature = new Signature(wording, TurnResemblance.SPELLED_OUT, kind, Set.of(), when, Set.of(), Set.of())
                .toString();
        return Evidence.of(problem)
                .withDiagnosis(
                        new Diagnosis(fits ? ofRule : family, signature, summary(), List.of(), "", JsonObject.EMPTY));
    }
}
