package dev.turnproof.benchmarks.report;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonNumber;
import dev.turnproof.api.json.JsonObject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One line of the table: our figure, the one that it is held against, if any, and the target. */
record Result(String name, double ours, @Nullable Double peer, String unit, Target target) {
    /** Absent when there is no target. */
    Optional<Boolean> met() {
        return switch (target.kind()) {
            case FASTER -> Optional.of(ours * target.bound() <= requireNonNull(peer));
            case WITHIN -> Optional.of(ours <= requireNonNull(peer) * target.bound());
            case MORE -> Optional.of(ours >= requireNonNull(peer) * target.bound());
            case UNDER -> Optional.of(ours < target.bound());
            case NONE -> Optional.empty();
        };
    }

    JsonObject toJson() {
        return JsonObject.EMPTY
                .with("name", name)
                .with("ours", JsonNumber.of(Figures.round(ours)))
                .with("peer", peer == null ? JsonLiteral.NULL : JsonNumber.of(Figures.round(peer)))
                .with("unit", unit)
                .with("target", target.kind() == Target.Kind.NONE ? JsonLiteral.NULL : Json.of(wanted()))
                .with("met", met().map(Json::of).orElse(JsonLiteral.NULL));
    }

    List<String> cells() {
        return List.of(
                name,
                Figures.show(ours),
                peer == null ? "" : Figures.show(peer),
                unit,
                ratio(),
                wanted(),
                met().map(met -> met ? "yes" : "**no**").orElse(""));
    }

    private String ratio() {
        if (peer == null) {
            return "";
        }
        boolean inverted = target.kind() == Target.Kind.FASTER || (target.kind() == Target.Kind.NONE && ours < peer);
        return Figures.show(inverted ? peer / ours : ours / peer) + (inverted ? "x as fast" : "x");
    }

    private String wanted() {
        String bound = Figures.show(target.bound());
        return switch (target.kind()) {
            case FASTER -> bound + "x as fast";
            case WITHIN -> "within " + bound + "x";
            case MORE -> bound + "x or more";
            case UNDER -> "under " + bound + " " + unit;
            case NONE -> "";
        };
    }
}
