package dev.turnproof.tck.internal.harness.pipe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.internal.store.pipe.StoreView;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real process gives damaged replies. Longer: {@code -Dfuzz.rounds=N -Dfuzz.seed=N}. */
@Timeout(120)
class ReplyFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1_500);
    private static final Scope SCOPE = new Scope("acme");
    private static final String SUMMARY = "'id':'s','name':'n','retention':'r','workspaceId':'w','pinned':false,"
            + "'createdAt':'2027-01-02T03:04:05.678Z','updatedAt':'2027-01-02T03:04:05.678Z'";
    private static final List<Json> AWKWARD =
            json("[null,true,'','x','\\u0000','\\ud800','AA=A',[],[null],{},0,-1,1.5,2.0,"
                            + "1e999999999,9223372036854775808,'2027-02-30T00:00:00.000Z'," + "[".repeat(101)
                            + "]".repeat(101) + "]")
                    .asArray()
                    .items();

    /** @param call makes the request, and spells what it got as the reply's {@code ok} */
    private record Operation(Json ok, Function<Store, Json> call) {}

    private static final List<Operation> OPERATIONS = List.of(
            new Operation(
                    json("{'session':{" + SUMMARY + ",'history':[1]},'revision':3}"),
                    store -> store.sessions(SCOPE)
                            .read("s")
                            .<Json>map(found -> JsonObject.EMPTY
                                    .with("session", found.session().json())
                                    .with("revision", found.revision()))
                            .orElse(JsonLiteral.NULL)),
            new Operation(json("{'entries':[{" + SUMMARY + ",'revision':3}],'nextCursor':'c'}"), store -> {
                var page = store.sessions(SCOPE).list(CatalogQuery.first(1));
                return JsonObject.EMPTY
                        .with("entries", JsonArray.of(page.entries(), CatalogEntry::toJson))
                        .with("nextCursor", page.nextCursor());
            }),
            new Operation(json("{'events':[{'seq':1},{'seq':2}],'lastSeq':2,'closed':true}"), store -> {
                var page = store.events(SCOPE).read("s", "r", 0, 2);
                return JsonObject.EMPTY
                        .with("events", JsonArray.of(page.events(), StoredEvent::json))
                        .with("lastSeq", page.lastSeq())
                        .with("closed", page.closed());
            }),
            new Operation(
                    json("{'artifact':{'id':'a'},'content':'AQI='}"),
                    store -> store.artifacts(SCOPE)
                            .read("s", "a")
                            .<Json>map(found -> JsonObject.EMPTY
                                    .with("artifact", found.artifact().json())
                                    .with("content", Base64.getEncoder().encodeToString(found.content())))
                            .orElse(JsonLiteral.NULL)),
            new Operation(
                    json("{'artifacts':[{'id':'a'},{'id':'b'}]}"),
                    store -> JsonObject.EMPTY.with(
                            "artifacts", JsonArray.of(store.artifacts(SCOPE).list("s"), Artifact::json))));

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));
    private final List<Pipe> pipes = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void endProcesses() {
        pipes.forEach(Pipe::kill);
    }

    @Test
    void damagedAnswerIsATypedErrorOrReadAsWritten() throws Exception {
        var script = new ArrayList<Operation>();
        var lines = new ArrayList<String>();
        for (int round = 0; round < ROUNDS; round++) {
            Operation sound = pick(OPERATIONS);
            Json ok = damaged(sound.ok());
            script.add(new Operation(ok, sound.call()));
            lines.add(JsonObject.EMPTY.with("id", round + 2).with("ok", ok).toString());
        }
        Store store = answering(lines);

        int read = 0;
        for (Operation operation : script) {
            try {
                assertThat(operation.call().apply(store)).isEqualTo(operation.ok());
                read++;
            } catch (StoreException e) {
                assertThat(e).isInstanceOf(StorageException.class).hasMessageContaining("is malformed");
            }
        }
        assertThat(read).as("answers that were still legal").isBetween(ROUNDS / 50, ROUNDS / 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':2,'ok':nul",
                "{'id':2}",
                "{'id':7,'ok':null}",
                "{'id':'2','ok':null}",
                "{'id':2,'error':'corrupt'}",
                "{'id':2,'error':{'code':7}}",
                "{'id':2,'ok':'\u00ff'}",
                "{'id':2,'ok':null}{'id':3,'ok':null}"
            })
    void lineThatIsNoReplyEndsTheProcessAndFailsEveryCall(String line) throws Exception {
        Store store = answering(List.of(line.replace('\'', '"')));

        for (Operation operation : OPERATIONS) {
            assertThatThrownBy(() -> operation.call().apply(store))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("The adapter wrote a line that is no");
        }
    }

    private Json damaged(Json value) {
        if (value instanceof JsonObject object && random.nextInt(8) > 0) {
            String name = pick(List.copyOf(object.fields().keySet()));
            return random.nextInt(6) == 0
                    ? object.without(name)
                    : object.with(name, damaged(object.required(name, field -> field)));
        }
        if (value instanceof JsonArray array && random.nextInt(4) > 0) {
            var items = new ArrayList<>(array.items());
            int at = random.nextInt(items.size());
            items.set(at, damaged(items.get(at)));
            return JsonArray.of(items);
        }
        return pick(AWKWARD);
    }

    private Store answering(List<String> replies) throws Exception {
        var lines =
                new ArrayList<>(List.of(json("{'id':1,'ok':{'protocol':1,'ports':['sessions','events','artifacts']}}")
                        .toString()));
        lines.addAll(replies);
        Path script = Files.write(folder.resolve("replies"), lines, ISO_8859_1);
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path classes = Path.of(
                Parrot.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        var command = new ProcessBuilder(
                java.toString(), "-cp", classes.toString(), Parrot.class.getName(), script.toString());
        Pipe pipe = Pipe.start(command, JsonObject.EMPTY, Duration.ofMinutes(1));
        pipes.add(pipe);
        return new StoreView().connect(pipe);
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private static Json json(String singleQuoted) {
        return Json.parse(singleQuoted.replace('\'', '"'));
    }

    /** Answers each request with the next line of a file, byte for byte. */
    static final class Parrot {
        private Parrot() {}

        public static void main(String[] args) throws IOException {
            var replies = Files.readAllLines(Path.of(args[0]), ISO_8859_1).iterator();
            var requests = new BufferedReader(new InputStreamReader(System.in, ISO_8859_1));
            while (requests.readLine() != null) {
                System.out.write((replies.next() + "\n").getBytes(ISO_8859_1));
                System.out.flush();
            }
        }
    }
}
