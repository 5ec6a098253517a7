package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.TurnEnd;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A runtime that never comes to the scripted model cannot be checked. */
class FirstTurnTest {
    @Test
    void theCheckStopsAndNamesWhatWasAskedForInstead() {
        RuntimeFixture astray = setup -> new AgentRuntime() {
            @Override
            public String create(Scope scope) {
                return "s";
            }

            @Override
            public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                HttpRequest request = HttpRequest.newBuilder(URI.create(setup.modelUrl() + "/threads"))
                        .build();
                HttpClient.newHttpClient()
                        .sendAsync(request, HttpResponse.BodyHandlers.discarding())
                        .join();
                return TurnEnd.of(Outcome.FAILED);
            }
        };
        RuleInfo rule = RuleInfo.allIn(RuntimeContract.class).stream()
                .filter(one -> one.id().equals("TERM-103"))
                .findFirst()
                .orElseThrow();

        try (Check check = Check.open(astray, Settings.DEFAULT)) {
            assertThat(check.run(rule).status()).isEqualTo(Status.NOT_RUN);
            assertThat(check.stopped().orElseThrow()).contains("never reached the scripted model", "GET /v1/threads");
        }
    }
}
