package dev.turnproof.engine.model.openai;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static dev.turnproof.engine.model.openai.Provider.DONE;
import static dev.turnproof.engine.model.openai.Provider.HELLO;
import static dev.turnproof.engine.model.openai.Provider.delta;
import static dev.turnproof.engine.model.openai.Provider.finish;
import static dev.turnproof.engine.model.openai.Provider.status;
import static dev.turnproof.engine.model.openai.Provider.stream;
import static dev.turnproof.engine.model.openai.Provider.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.http.Fault;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenAiFailuresTest {
    private static final String KEY = "sk-proj-Zq8vXw3LmNp7Rt5Y";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            # OpenAI
            409 | REQUEST        | 3 | {'error':{'message':'Locked','type':'x','code':null}}
            401 | AUTHENTICATION | 1 | {'error':{'message':'Incorrect API key','type':'invalid_request_error','param':null,'code':'invalid_api_key'}}
            403 | PERMISSION     | 1 | {'error':{'message':'No access','type':'invalid_request_error','code':'model_not_found'}}
            429 | QUOTA          | 1 | {'error':{'message':'Check your plan','type':'insufficient_quota','code':null}}
            429 | QUOTA          | 1 | {'error':{'message':'Check your plan','type':'x','code':'insufficient_quota'}}
            429 | RATE_LIMIT     | 3 | {'error':{'message':'Slow down','type':'tokens','code':'rate_limit_exceeded'}}
            400 | CONTEXT_WINDOW | 1 | {'error':{'message':'Too long','type':'invalid_request_error','code':'context_length_exceeded'}}
            500 | UNKNOWN        | 3 | {'error':{'message':'Sorry','type':'server_error','code':null}}
            429 | CONTEXT_WINDOW | 1 | {'error':{'message':'Request too large for gpt-4o on tokens per min','type':'tokens','code':'rate_limit_exceeded'}}
            400 | CONTEXT_WINDOW | 1 | {'error':{'message':'Invalid messages[0].content: string too long','code':'string_above_max_length'}}
            400 | REQUEST        | 1 | {'error':{'message':'Invalid tools[0].function.description: string too long','code':'string_above_max_length'}}
            # Ollama
            400 | CONTEXT_WINDOW | 1 | {'error':{'message':'the prompt is longer than the context length currently available','type':'invalid_request_error','code':null}}
            404 | REQUEST        | 1 | {'error':{'message':'model not found','type':'not_found_error','param':null,'code':null}}
            400 | REQUEST        | 1 | {'error':{'message':'invalid tool call arguments','type':'invalid_request_error','code':null}}
            # vLLM, flat and nested
            400 | CONTEXT_WINDOW | 1 | {'error':{'message':'You passed 9 input tokens. However, the context length is only 8 tokens','type':'BadRequestError','code':400}}
            400 | CONTEXT_WINDOW | 1 | {'object':'error','message':'The maximum context length is 8 tokens','type':'BadRequestError','code':400}
            400 | CONTEXT_WINDOW | 1 | {'error':{'message':'The prompt is longer than the maximum model length of 8','type':'BadRequestError','code':400}}
            401 | AUTHENTICATION | 1 | {'error':'Unauthorized'}
            # llama.cpp
            400 | CONTEXT_WINDOW | 1 | {'error':{'code':400,'message':'too big','type':'exceed_context_size_error','n_prompt_tokens':9,'n_ctx':8}}
            503 | TRANSPORT      | 3 | {'error':{'code':503,'message':'Loading model','type':'unavailable_error'}}
            # Gateways
            402 | QUOTA          | 1 | {'error':{'code':402,'message':'No credits'}}
            502 | TRANSPORT      | 3 | <html>Bad Gateway</html>
            504 | TRANSPORT      | 3 | ``
            408 | TRANSPORT      | 3 | []
            413 | CONTEXT_WINDOW | 1 | <html>Too large</html>
            422 | REQUEST        | 1 | {'detail':[]}
            307 | REQUEST        | 1 | ``
            200 | UNKNOWN        | 1 | {'error':{'message':'Odd'}}
            200 | UNKNOWN        | 1 | <html>Sign in</html>
            """)
    void eachResponseHasItsCode(int status, ModelFailure expected, int attempts, String body) {
        var provider = new Provider(status(status, body));

        assertThat(provider.failure(HELLO).failure()).isEqualTo(expected);
        assertThat(provider.requests()).hasSize(attempts);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UNKNOWN        | {'error':{'message':'Sorry','type':'server_error','code':null}}
            RATE_LIMIT     | {'error':{'message':'Slow down','code':'rate_limit_exceeded'}}
            REQUEST        | {'error':{'object':'error','message':'Bad','type':'BadRequestError','code':400}}
            CONTEXT_WINDOW | {'error':{'code':400,'message':'the request exceeds the available context size'}}
            UNKNOWN        | {'choices':[{'delta':{},'finish_reason':'abort'}]}
            UNKNOWN        | {'choices':[{'delta':{},'finish_reason':'tool_calls'}]}
            UNKNOWN        | {'choices':
            TRANSPORT      | {'choices':[]}
            """)
    void aStreamThatGoesWrongFailsDespiteItsEndMarkerAndIsNotRetried(ModelFailure expected, String frame) {
        var provider = new Provider(stream(text("Half"), frame, DONE));

        assertThat(provider.failure(HELLO).failure()).isEqualTo(expected);
        assertThat(provider.deltas).containsExactly("Half");
        assertThat(provider.requests()).hasSize(1);
    }

    @Test
    void anErrorAfterTheFinishReasonStillFails() {
        var provider = new Provider(stream(text("All"), finish("stop"), "{'error':{'message':'Lost'}}", DONE));

        assertThat(provider.failure(HELLO).failure()).isEqualTo(ModelFailure.UNKNOWN);
    }

    @Test
    void anEmptyReplyFails() {
        var provider = new Provider(stream(delta("'role':'assistant','content':''"), finish("stop"), DONE));

        assertThat(provider.failure(HELLO).failure()).isEqualTo(ModelFailure.EMPTY_RESPONSE);
    }

    @ParameterizedTest
    @EnumSource(Fault.class)
    void aBrokenConnectionIsRetriedBeforeTheFirstDelta(Fault fault) {
        var provider = new Provider(aResponse().withFault(fault), stream(text("Hi"), finish("stop")));

        assertThat(provider.generate(HELLO).message().text()).isEqualTo("Hi");
        assertThat(provider.deltas).containsExactly("Hi");
    }

    @Test
    void aRetryForgetsTheCallsOfTheFailedAttempt() {
        var provider = new Provider(
                stream(delta("'tool_calls':[{'index':0,'id':'a','function':{'name':'f','arguments':'{'}}]")),
                stream(text("Hi"), finish("stop")));

        assertThat(provider.generate(HELLO).message().toolCalls()).isEmpty();
    }

    @Test
    void waitsAsLongAsRetryAfterSays() {
        var provider =
                new Provider(status(429, "{}").withHeader("Retry-After", "0.3"), stream(text("Hi"), finish("stop")));

        provider.generate(HELLO);

        var requests = provider.requests();
        assertThat(requests.get(0).getLoggedDate().toInstant().toEpochMilli()
                        - requests.get(1).getLoggedDate().toInstant().toEpochMilli())
                .isGreaterThanOrEqualTo(299);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3600", "Fri, 31 Dec 9999 23:59:59 GMT"})
    void givesUpWhenRetryAfterIsPastTheCap(String retryAfter) {
        var provider = new Provider(status(429, "{}").withHeader("Retry-After", retryAfter));

        assertThat(provider.failure(HELLO).failure()).isEqualTo(ModelFailure.RATE_LIMIT);
        assertThat(provider.requests()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {KEY, "sk-proj-****Rt5Y", "...Rt5Y", "x=8vXw3LmNp7"})
    void theKeyIsInNeitherMessageNorDetail(String echo) {
        ModelException failure =
                new Provider(status(401, "{'error':{'message':'Wrong key: " + echo + "'}}\nforged")).failure(with(KEY));

        assertThat(failure)
                .hasMessage(ModelFailure.AUTHENTICATION.description())
                .hasNoCause();
        assertThat(failure.detail())
                .contains("HTTP 401", "Wrong key: [redacted]")
                .doesNotContain("Rt5Y", "3LmN", "\n");
    }

    @Test
    void aKeyThatIsNoHeaderValueIsNeitherSentNorQuoted() {
        var provider = new Provider(stream(text("Hi"), finish("stop")));

        ModelException failure = provider.failure(with("two\nlines"));

        assertThat(failure.failure()).isEqualTo(ModelFailure.AUTHENTICATION);
        assertThat(failure.detail()).doesNotContain("lines");
        assertThat(provider.requests()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"429,retry-after-ms,3600000,1", "503,x-should-retry,false,1", "400,x-should-retry,true,3"})
    void obeysTheRetryHeadersThatOpenAiAdds(int status, String header, String value, int attempts) {
        var provider = new Provider(status(status, "{}").withHeader(header, value));

        assertThat(provider.failure(HELLO)).isNotNull();
        assertThat(provider.requests()).hasSize(attempts);
    }

    private static ModelRequest with(String key) {
        return new ModelRequest(HELLO.purpose(), "m", HELLO.messages(), List.of(), null, new Credential(key));
    }
}
