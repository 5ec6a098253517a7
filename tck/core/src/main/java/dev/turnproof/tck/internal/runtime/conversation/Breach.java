package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.rule.Family;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A fact that no honest runtime could have produced. */
public final class Breach extends AssertionError {
    private static final long serialVersionUID = 1L;

    /** What differs between two cases of one defect: quoted texts, lists, numbers and a subject's own errors. */
    private static final Pattern VALUES = Pattern.compile(
            "\"(?:\\\\.|[^\"\\\\])*+\"(?: \\([\\d,]+ characters\\))?|\\[[^]]*]|\\d+(?: items?)?|(?s)(?<=came to: |failed: ).*");

    private final Family family;
    private final MismatchKind kind;
    private final String area;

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

    /** What is not plain in a conversation, and the promise that each such thing puts to the test. */
    private static Map<String, Family> circumstancesOf(ConversationState state) {
        var found = new HashMap<String, Family>();
        if (state.sessions.keySet().stream()
                        .map(Fact.SessionKey::scope)
                        .distinct()
                        .count()
                > 1) {
            found.put("a stranger", Family.SCOPE);
        }
        if (state.facts.contains(new Fact.InstancesEnded())) {
            found.put("a restart or a kill", Family.DURABILITY);
        }
        for (TurnRecord turn : state.turns) {
            if (turn.via == Via.SECOND) {
                found.put("two instances", Family.REVISION);
            }
            if (turn.cancelAsked) {
                found.put("a cancel", Family.TERMINAL);
            } else if (!turn.rivals.isEmpty() || turn.leg.contended) {
                found.put("commands that overlap", Family.REVISION);
            } else if (turn.ending != null && !turn.isCompleted()) {
                found.put("an unsuccessful turn", Family.TERMINAL);
            }
        }
        return found;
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
    public Evidence diagnosed(List<Fact> facts, Family ofRule) {
        var state = new ConversationState();
        facts.forEach(state::add);
        Map<String, Family> circumstances = circumstancesOf(state);
        // A stranger who is told of a success that did not happen has had nothing of the owner's.
        boolean fits =
                circumstances.containsValue(ofRule) && !(ofRule == Family.SCOPE && kind == MismatchKind.FALSE_SUCCESS);
        String problem = String.valueOf(getMessage());
        String wording = withoutValues(problem);
        String signature =
                new Signature(wording, "a turn", kind, Set.of(), circumstances.keySet(), Set.of(), Set.of()).toString();
        return Evidence.of(problem)
                .withDiagnosis(
                        new Diagnosis(fits ? ofRule : family, signature, summary(), List.of(), "", JsonObject.EMPTY));
    }
}
