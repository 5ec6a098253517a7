package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import java.util.Arrays;
import java.util.Optional;

/**
 * What it takes to see a finding again, as it is kept in a file.
 *
 * @param savedCase absent where the rule must run as it did, with the same seed and effort
 */
public record SavedFinding(String rule, long seed, Effort effort, Optional<JsonObject> savedCase) {
    private static final String FORMAT = "turnproof finding";
    private static final int VERSION = 1;

    /** How each such file starts. */
    static final String START = "{\"format\":\"" + FORMAT + "\"";

    public static String fileName(String findingsName) {
        return findingsName + ".json";
    }

    static String text(Finding finding, Settings settings) {
        return JsonObject.EMPTY
                        .with("format", FORMAT)
                        .with("version", VERSION)
                        .with("about", finding.title())
                        .with("rule", finding.result().rule().id())
                        .with("seed", settings.seed())
                        .with("effort", settings.effort().toString())
                        .with(
                                "case",
                                finding.diagnosis()
                                        .map(Diagnosis::savedCase)
                                        .filter(saved -> !saved.fields().isEmpty())
                                        .orElse(null))
                + "\n";
    }

    /** @throws JsonException if the text is no saved finding that this kit reads */
    public static SavedFinding parse(String text) {
        JsonObject json = JsonObject.parse(text);
        if (!FORMAT.equals(json.stringOrNull("format"))) {
            throw new JsonException("it is not one of the files that the option report writes for each finding");
        }
        if (json.integer("version") != VERSION) {
            throw new JsonException(
                    "it has version " + json.integer("version") + ", and this kit reads version " + VERSION);
        }
        Effort effort = Arrays.stream(Effort.values())
                .filter(one -> one.toString().equalsIgnoreCase(json.string("effort")))
                .findFirst()
                .orElseThrow(() -> new JsonException("its effort is unknown"));
        return new SavedFinding(
                json.string("rule"), json.integer("seed"), effort, json.optional("case", Json::asObject));
    }

    public Settings appliedTo(Settings settings) {
        Settings same = settings.withSeed(seed).withEffort(effort);
        return savedCase.map(same::withSavedCase).orElse(same);
    }
}
