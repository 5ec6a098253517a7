package dev.turnproof.api.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Damaged events give a typed error or what their text says. Longer: {@code -Dfuzz.rounds=N -Dfuzz.seed=N}. */
class RunEventFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 5_000);
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|\\w+|.");
    private static final List<String> AWKWARD = List.of(
            "null",
            "true",
            "\"\"",
            "[]",
            "{}",
            "[null]",
            "0",
            "-1",
            "2.0",
            "1.5",
            "1e999999999",
            "1e-999999999",
            "1e99999999999",
            "9223372036854775807",
            "9223372036854775808",
            "9".repeat(2_000),
            "[".repeat(500),
            "\"\\ud800\"",
            "\"\\u0000\"",
            "\"\\u12\"",
            "\"2027-02-30T00:00:00.000Z\"",
            "\"2027-01-02T03:04:05Z\"",
            "\"+999999999-12-31T23:59:59.999Z\"",
            "\"" + "é".repeat(128) + "\"",
            "\uFEFF",
            "\u2028");

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));

    @Test
    void damagedEventIsRefusedOrReadAsWritten() {
        int read = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int at = random.nextInt(Story.ALL.size());
            String text = damaged(Story.ALL.get(at).toJson().toString());
            RunEvent event;
            try {
                event = RunEvent.parse(text);
            } catch (JsonException refused) {
                continue;
            }
            read++;
            JsonObject written = JsonObject.parse(text);
            JsonObject understood = event.toJson();
            understood
                    .without("payload")
                    .fields()
                    .forEach((name, value) -> assertThat(value).as(text).isEqualTo(written.get(name)));
            assertThat(RunEvent.parse(understood.toString())).as(text).isEqualTo(event);

            ActiveTurn view = Reducer.reduce(Reducer.replay(ActiveTurn.EMPTY, Story.ALL.subList(0, at)), event)
                    .state();
            assertThat(view.status() == TurnStatus.COMPLETED && !event.type().equals("run.completed"))
                    .as(text)
                    .isFalse();
        }
        assertThat(read).as("events that were still legal").isBetween(ROUNDS / 50, ROUNDS / 2);
    }

    private String damaged(String text) {
        MatchResult token = pick(TOKEN.matcher(text).results().toList());
        String other = switch (random.nextInt(5)) {
            case 0 -> "";
            case 1 -> token.group() + (char) random.nextInt(0x100);
            case 2 ->
                pick(TOKEN.matcher(pick(Story.ALL).toJson().toString())
                                .results()
                                .toList())
                        .group();
            default -> pick(AWKWARD);
        };
        String changed = text.substring(0, token.start()) + other + text.substring(token.end());
        return random.nextInt(4) == 0 ? damaged(changed) : changed;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
