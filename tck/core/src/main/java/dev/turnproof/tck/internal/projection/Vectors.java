package dev.turnproof.tck.internal.projection;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.projection.Request;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.ArrayList;
import java.util.Random;
import java.util.stream.Collectors;

/** The cases of the projection rules as JSON, for a reducer in any language. */
public final class Vectors {
    private static final String ANY_DELIVERY = "REPLAY-520";

    private Vectors() {}

    /** Every example, and that many generated deliveries. Each step is one line. */
    public static String json(long seed, int generated) {
        var cases = new ArrayList<String>();
        RuleInfo.allIn(ContentRules.class, DeliveryRules.class, EndingRules.class).stream()
                .sorted(RuleInfo.LISTING_ORDER)
                .forEach(rule -> Examples.of(rule.id()).forEach(example -> cases.add(write(rule.id(), example))));
        var random = new Random(seed);
        for (int i = 1; i <= generated; i++) {
            cases.add(write(
                    ANY_DELIVERY, Generated.of(random, Math.min(2 + i, 12)).toCase("generated " + i)));
        }
        return "{\"version\":1,\"cases\":[\n" + String.join(",\n", cases) + "\n]}\n";
    }

    private static String write(String rule, Case example) {
        String steps = example.arrivals().stream()
                .map(arrival -> "  " + Show.visible(step(arrival).toString()))
                .collect(Collectors.joining(",\n"));
        return "{\"rule\":" + Json.of(rule) + ",\"name\":" + Json.of(example.name()) + ",\"steps\":[\n" + steps + "]}";
    }

    private static JsonObject step(Arrival arrival) {
        JsonObject step = JsonObject.EMPTY.with("sessionId", arrival.sessionId());
        step = arrival.malformed()
                ? step.with("malformed", arrival.text())
                : step.with("event", JsonObject.parse(arrival.text()));
        Request needs = arrival.needs();
        return step.with("views", JsonArray.of(arrival.views())).with("needs", needs == null ? null : needs.toJson());
    }
}
