package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.rule.Family;

/** A fact that no honest runtime could have produced. */
public final class Breach extends AssertionError {
    private static final long serialVersionUID = 1L;

    private final Family family;
    private final MismatchKind kind;
    private final String area;

    /** @param area the evidence that is wrong, such as "the model's history"; it is stored in baselines */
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

    public String area() {
        return area;
    }
}
