package dev.turnproof.bridge.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.adk.sessions.BaseSessionService;
import com.google.adk.sessions.GetSessionConfig;
import com.google.adk.sessions.InMemorySessionService;
import com.google.adk.sessions.SessionKey;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import dev.turnproof.bridge.adk.SessionServiceContract;
import dev.turnproof.bridge.langchain4j.AiServicesContract;
import dev.turnproof.bridge.langchain4j.ChatMemoryStoreContract;
import dev.turnproof.bridge.springai.ChatMemoryContract;
import dev.turnproof.bridge.springai.ChatMemoryRepositoryContract;
import dev.turnproof.bridge.springaisession.SessionRepositoryContract;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.transcript.Traits;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.InMemoryChatMemoryRepository;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.session.EventFilter;
import org.springframework.ai.session.InMemorySessionRepository;
import org.springframework.ai.session.SessionRepository;

/** Through each bridge, a store with one planted fault fails the right rule, in the framework's own terms. */
class FaultyStoresTest {
    @Test
    void chatMemoryRepository() {
        ChatMemoryRepositoryContract folding = storage -> changing(
                ChatMemoryRepository.class,
                new InMemoryChatMemoryRepository(),
                "saveAll|findByConversationId",
                0,
                (String id) -> id.toLowerCase(Locale.ROOT));
        ChatMemoryRepositoryContract oneResult = storage -> changing(
                ChatMemoryRepository.class,
                new InMemoryChatMemoryRepository(),
                "saveAll",
                1,
                (List<?> all) -> all.stream()
                        .map(message -> message instanceof ToolResponseMessage results
                                ? ToolResponseMessage.builder()
                                        .responses(results.getResponses().subList(0, 1))
                                        .build()
                                : message)
                        .toList());

        assertThat(failure(folding, "SCOPE-302"))
                .contains("saveAll(\"id1-ACME\"", "findByConversationId(\"id1-acme\")");
        assertThat(failure(oneResult, "HIST-342")).contains("has 1 item, not 2");
    }

    @Test
    void chatMemory() {
        ChatMemoryContract forgetful =
                storage -> changing(ChatMemory.class, springMemory(20), "clear", 0, id -> "another");
        ChatMemoryContract narrow = storage -> springMemory(10);

        assertThat(failure(forgetful, "HIST-306")).contains("clear(\"id1\")", "get(\"id1\")");
        assertThat(failure(narrow, "HIST-329")).contains("is missing");
    }

    @Test
    void sessionRepository() {
        SessionRepositoryContract unconditional = storage -> {
            SessionRepository real = InMemorySessionRepository.builder().build();
            var session = new AtomicReference<String>();
            SessionRepository noting = changing(
                    SessionRepository.class, real, "findEvents", 0, (String id) -> session.updateAndGet(old -> id));
            return changing(
                    SessionRepository.class,
                    noting,
                    "compactEvents",
                    3,
                    version -> real.getEventVersion(session.get()));
        };
        SessionRepositoryContract unfiltered = storage -> changing(
                SessionRepository.class,
                InMemorySessionRepository.builder().build(),
                "findEvents",
                1,
                filter -> EventFilter.all());

        assertThat(failure(unconditional, "REV-307")).contains("compactEvents(", "expected: a refusal");
        assertThat(failure(unfiltered, "HIST-325")).contains("findEvents(\"id1\", last 3)");
    }

    @Test
    void aReadThatEventFilterRefusesIsNotPassedForTheRepository() {
        SessionRepositoryContract sound =
                storage -> InMemorySessionRepository.builder().build();

        assertThatThrownBy(() -> EventFilter.lastN(0)).isInstanceOf(IllegalArgumentException.class);
        assertThat(run(sound, "HIST-326").status()).isEqualTo(Status.NOT_APPLICABLE);
    }

    @Test
    void chatMemoryStore() {
        ChatMemoryStoreContract plain = storage -> saving(all -> all.stream()
                .map(message -> message instanceof AiMessage reply
                        ? reply.toBuilder().attributes(Map.of()).build()
                        : message)
                .toList());
        ChatMemoryStoreContract distinct =
                storage -> saving(all -> all.stream().distinct().toList());

        assertThat(failure(plain, "HIST-345")).contains("updateMessages(", "metadata is missing");
        assertThat(failure(distinct, "HIST-305")).contains("getMessages(", "is missing");
    }

    @Test
    void chatMemoryStoreThatDropsPartsFailsUnlessItSaysSo() {
        ChatMemoryStoreContract thoughtless = storage -> saving(all -> all.stream()
                .map(message -> message instanceof AiMessage reply
                        ? reply.toBuilder().thinking(null).build()
                        : message)
                .toList());
        ChatMemoryStoreContract blind = storage -> saving(all -> all.stream()
                .map(message -> message instanceof UserMessage user
                        ? user.toBuilder()
                                .contents(user.contents().stream()
                                        .map(part -> part instanceof ImageContent ? TextContent.from("[image]") : part)
                                        .toList())
                                .build()
                        : message)
                .toList());
        Function<String, ChatMemoryStoreContract> declaring = part -> new ChatMemoryStoreContract() {
            @Override
            public ChatMemoryStore open(Storage storage) throws Exception {
                return thoughtless.open(storage);
            }

            @Override
            public Traits traits() {
                return thoughtless.traits().notKeeping(part);
            }
        };

        assertThat(failure(thoughtless, "HIST-347")).contains("messages[0].thinking is missing");
        assertThat(failure(blind, "HIST-347")).contains("with image", "messages[0].contents[1].image is missing");
        assertThat(run(declaring.apply("thinking"), "HIST-347").status()).isEqualTo(Status.PASSED);
        assertThat(run(declaring.apply("thinkin"), "HIST-347").message()).contains("\"thinkin\"");
    }

    @Test
    void chatMemoryStoreWhoseAsynchronousUpdateIsLost() {
        var asynchronous = new ChatMemoryStoreContract() {
            @Override
            public ChatMemoryStore open(Storage storage) {
                return new InMemoryChatMemoryStore() {
                    @Override
                    public CompletableFuture<Void> updateMessagesAsync(Object id, List<ChatMessage> messages) {
                        return CompletableFuture.completedFuture(null);
                    }
                };
            }

            @Override
            public boolean asynchronous() {
                return true;
            }
        };

        assertThat(failure(asynchronous, "HIST-301")).contains("is missing");
    }

    @Test
    void sessionServiceThatIgnoresAfterTimestamp() {
        SessionServiceContract unfiltered = storage ->
                changing(BaseSessionService.class, new InMemorySessionService(), "getSession", 1, config -> null);

        assertThat(failure(unfiltered, "HIST-330")).contains("getSession(", ", after 2", "is surplus");
    }

    @Test
    void sessionServiceThatSharesUserStateWithinTheApp() {
        BaseSessionService service = inOneScope(key -> new SessionKey(key.appName(), "anybody", key.id()));
        SessionServiceContract shared = storage -> service;

        assertThat(failure(shared, "SCOPE-327")).contains("getSession(\"appName1\", \"userId2\"", "state[\"user:");
    }

    @Test
    void aiServices() {
        AiServicesContract oneForAll = storage -> {
            var shared = MessageWindowChatMemory.withMaxMessages(20);
            return id -> shared;
        };
        AiServicesContract withoutResults = storage -> memoryOn(saving(all -> all.stream()
                .filter(message -> !(message instanceof ToolExecutionResultMessage))
                .toList()));

        assertThat(failure(oneForAll, "HIST-102")).contains("user: one");
        assertThat(failure(withoutResults, "HIST-110")).contains("has no result");
    }

    @Test
    void sessionService() {
        SessionServiceContract noUser =
                storage -> inOneScope(key -> new SessionKey(key.appName(), "anybody", key.id()));
        SessionServiceContract noApp = storage -> inOneScope(key -> new SessionKey("any", key.userId(), key.id()));

        assertThat(failure(noUser, "SCOPE-320")).contains("getSession(\"appName1\", \"userId2\", \"id1\")");
        assertThat(failure(noApp, "SCOPE-321")).contains("deleteSession(\"appName2\", \"userId1\", \"id1\")");
    }

    @Test
    void sessionServiceWithALimitOfItsOwnDeclaresAWindow() {
        SessionServiceContract limited = storage -> changing(
                BaseSessionService.class,
                new InMemorySessionService(),
                "getSession",
                1,
                config -> Objects.requireNonNullElse(
                        config, GetSessionConfig.builder().numRecentEvents(100).build()));
        var declared = new SessionServiceContract() {
            @Override
            public BaseSessionService open(Storage storage) throws Exception {
                return limited.open(storage);
            }

            @Override
            public Traits traits() {
                return limited.traits().withWindow(100);
            }
        };

        assertThat(failure(limited, "HIST-328")).contains("has 100 items");
        assertThat(run(declared, "HIST-328").status()).isEqualTo(Status.PASSED);
    }

    private static ChatMemory springMemory(int window) {
        return org.springframework.ai.chat.memory.MessageWindowChatMemory.builder()
                .maxMessages(window)
                .build();
    }

    private static ChatMemoryStore saving(UnaryOperator<List<ChatMessage>> change) {
        return changing(ChatMemoryStore.class, new InMemoryChatMemoryStore(), "updateMessages", 1, change);
    }

    private static ChatMemoryProvider memoryOn(ChatMemoryStore store) {
        return id -> MessageWindowChatMemory.builder()
                .id(id)
                .maxMessages(20)
                .chatMemoryStore(store)
                .build();
    }

    private static BaseSessionService inOneScope(UnaryOperator<SessionKey> change) {
        return changing(
                BaseSessionService.class, new InMemorySessionService(), "(create|get|delete)Session", 0, change);
    }

    /** The real store, but one argument of some methods is changed on its way in. */
    @SuppressWarnings("unchecked") // Each caller knows the argument's type.
    private static <T, A> T changing(Class<T> type, T real, String methods, int argument, UnaryOperator<A> change) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().matches(methods)) {
                        arguments[argument] = change.apply((A) arguments[argument]);
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    private static String failure(Fixture fixture, String id) {
        RuleResult result = run(fixture, id);
        assertThat(result.status()).as(result.message()).isEqualTo(Status.FAILED);
        return result.message();
    }

    private static RuleResult run(Fixture fixture, String id) {
        RuleInfo rule = RuleInfo.allIn(fixture.getClass()).stream()
                .filter(one -> one.id().equals(id))
                .findFirst()
                .orElseThrow();
        try (Check check = Check.open(fixture, Settings.DEFAULT.withEffort(Effort.QUICK))) {
            return check.run(rule);
        }
    }
}
