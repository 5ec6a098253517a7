package dev.turnproof.engine.model.openai;

import static dev.turnproof.engine.model.openai.Provider.DONE;
import static dev.turnproof.engine.model.openai.Provider.HELLO;
import static dev.turnproof.engine.model.openai.Provider.delta;
import static dev.turnproof.engine.model.openai.Provider.finish;
import static dev.turnproof.engine.model.openai.Provider.json;
import static dev.turnproof.engine.model.openai.Provider.status;
import static dev.turnproof.engine.model.openai.Provider.stream;
import static dev.turnproof.engine.model.openai.Provider.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.model.ToolSpec;
import dev.turnproof.engine.model.Usage;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenAiRepliesTest {
    @Test
    void streamsTextAndReadsTheUsageChunk() {
        var provider = new Provider(stream(
                delta("'role':'assistant','content':null,'refusal':null"),
                text("Gr\\u00fc"),
                text("ß 🙂\u2028"),
                finish("stop"),
                "{'choices':[],'usage':{'prompt_tokens':9,'completion_tokens':2,'total_tokens':11}}",
                DONE));

        assertThat(provider.generate(HELLO))
                .isEqualTo(new ModelReply(Message.assistant("Grüß 🙂\u2028"), FinishReason.STOP, new Usage(9, 2)));
        assertThat(provider.deltas).containsExactly("Grü", "ß 🙂\u2028");
        assertThat(provider.requests().get(0).containsHeader("Authorization")).isFalse();
    }

    @Test
    void sendsEveryPartOfTheRequest() {
        var provider = new Provider(stream(text("ok"), finish("stop")));
        var good = new ToolCall("c1", "add", "{\"n\": 9007199254740993}");
        var malformed = new ToolCall("c2", "add", "{\"n\":");

        provider.generate(new ModelRequest(
                ModelRequest.Purpose.TURN,
                "m",
                List.of(
                        Message.system("Be brief"),
                        Message.assistant("", List.of(good, malformed)),
                        Message.toolResult(good, "1")),
                List.of(new ToolSpec("add", "Adds", JsonObject.EMPTY.with("type", "object"))),
                "low",
                new Credential("key-from-a-file\r\n")));

        var sent = provider.requests().get(0);
        assertThat(sent.getHeader("Authorization")).isEqualTo("Bearer key-from-a-file");
        assertThat(sent.containsHeader("Upgrade")).isFalse();
        assertThat(Json.parse(sent.getBody())).isEqualTo(Json.parse(json("""
                {'model':'m','stream':true,'stream_options':{'include_usage':true},'reasoning_effort':'low',
                 'tools':[{'type':'function','function':{'name':'add','description':'Adds','parameters':{'type':'object'}}}],
                 'messages':[{'role':'system','content':'Be brief'},
                   {'role':'assistant','content':'','tool_calls':[
                     {'id':'c1','type':'function','function':{'name':'add','arguments':'{\\'n\\': 9007199254740993}'}},
                     {'id':'c2','type':'function','function':{'name':'add','arguments':'{}'}}]},
                   {'role':'tool','tool_call_id':'c1','content':'1'}]}""")));
    }

    @Test
    void joinsInterleavedCallsByIndex() {
        var provider = new Provider(stream(
                delta("'tool_calls':[{'index':0,'id':'a','type':'function','function':{'name':'f','arguments':''}}]"),
                delta("'tool_calls':[{'index':1,'id':'b','function':{'name':'g','arguments':'{not'}}]"),
                delta("'tool_calls':[{'index':0,'id':null,'function':{'name':null,'arguments':'{}'}}]"),
                delta("'tool_calls':[{'index':1,'function':{'arguments':' json'}}]"),
                finish("tool_calls"),
                DONE));

        assertThat(provider.generate(HELLO))
                .isEqualTo(ModelReply.calls(
                        "", List.of(new ToolCall("a", "f", "{}"), new ToolCall("b", "g", "{not json"))));
    }

    @Test
    void aNewIdAtAUsedIndexIsANewCallAndCallsMayEndWithStop() {
        var provider = new Provider(stream(
                delta("'tool_calls':[{'index':0,'id':'a','function':{'name':'f','arguments':'{}'}}]"),
                delta("'tool_calls':[{'index':0,'id':'b','function':{'name':'f','arguments':{'n':1}}}]"),
                finish("stop")));

        assertThat(provider.generate(HELLO))
                .isEqualTo(ModelReply.calls(
                        "", List.of(new ToolCall("a", "f", "{}"), new ToolCall("b", "f", "{\"n\":1}"))));
    }

    @ParameterizedTest
    @CsvSource({"length,LENGTH", "content_filter,CONTENT_FILTER"})
    void aReplyThatWasCutOffSaysSoAndHasNoCall(String reason, FinishReason expected) {
        var provider = new Provider(stream(
                text("Half"),
                delta("'tool_calls':[{'index':0,'id':'a','function':{'name':'f','arguments':'{'}}]"),
                finish(reason),
                DONE));

        assertThat(provider.generate(HELLO)).isEqualTo(new ModelReply(Message.assistant("Half"), expected, null));
    }

    @Test
    void aRefusalIsNoSuccess() {
        var reply = new Provider(stream(delta("'refusal':'I cannot.'"), finish("stop"))).generate(HELLO);

        assertThat(reply).isEqualTo(new ModelReply(Message.assistant("I cannot."), FinishReason.CONTENT_FILTER, null));
    }

    @Test
    void opaqueDataGoesBackToTheModelThatMadeItAndToNoOther() {
        var provider = new Provider(stream(
                delta("'reasoning_content':'I should '"),
                delta("'reasoning_content':'look.'"),
                delta("'tool_calls':[{'index':0,'id':'a','function':{'name':'f','arguments':'{}'}}]"),
                delta("'tool_calls':[{'extra_content':{'google':{'thought_signature':'c2ln'}}}]"),
                finish("tool_calls")));
        Message reply = Message.fromJson(provider.generate(HELLO).message().toJson());

        provider.generate(ModelRequest.of("m", List.of(reply)));
        assertThat(provider.requests().get(0).getBodyAsString())
                .contains(json("'reasoning_content':'I should look.'"))
                .contains(json("'extra_content':{'google':{'thought_signature':'c2ln'}}"));
        provider.generate(ModelRequest.of("other", List.of(reply)));
        assertThat(provider.requests().get(0).getBodyAsString()).doesNotContain("reasoning_content", "extra_content");
        assertThat(provider.deltas).isEmpty();
    }

    @Test
    void readsAServerThatDoesNotStream() {
        var provider = new Provider(
                status(200, "{'choices':[{'message':{'role':'assistant','content':'Hi'},'finish_reason':'stop'}]}"));

        assertThat(provider.generate(HELLO)).isEqualTo(ModelReply.text("Hi"));
        assertThat(provider.deltas).containsExactly("Hi");
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:11434/v1", "/v1", "ftp://127.0.0.1/v1", "http://me:hunter2@127.0.0.1/v1"})
    void refusesAUrlThatCannotWork(String url) {
        assertThatThrownBy(() -> OpenAiModel.at(URI.create(url)))
                .hasMessageStartingWith("the model's URL must")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void sendsTheSystemPromptAndASummaryAsOneSystemMessage() {
        var provider = new Provider(stream(text("ok"), finish("stop")));

        provider.generate(ModelRequest.of(
                "m", List.of(Message.system("Be brief"), Message.system("So far"), Message.user("Hi"))));

        assertThat(provider.sentMessages())
                .isEqualTo(Json.parse(
                        json("[{'role':'system','content':'Be brief\\n\\nSo far'},{'role':'user','content':'Hi'}]")));
    }

    @Test
    void sendsNoHalfCharacter() {
        var provider = new Provider(stream(text("ok"), finish("stop")));
        var call = new ToolCall("c1", "add", "{\"a\":\"\ude42\"}");

        provider.generate(ModelRequest.of(
                "m", List.of(Message.assistant("", List.of(call)), Message.toolResult(call, "🙂 cut \ud83d"))));

        assertThat(provider.sentMessages().toString()).contains("🙂 cut ?").doesNotContain("\\ud");
    }
}
