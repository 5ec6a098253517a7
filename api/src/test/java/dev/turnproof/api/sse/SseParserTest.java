package dev.turnproof.api.sse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SseParserTest {
    private static final List<String> ENDINGS = List.of("\n", "\r", "\r\n");
    private static final List<String> PIECES =
            List.of("a", " ", ":", "data: ", "é", "\u2028", "\u0085", "\f", "🙂", "\0", "\uFEFF", "\n");

    @Test
    void readsFieldsAsTheStandardSays() {
        assertThat(
                        parse(
                                "\uFEFFid: 7\nevent: tick\ndata:a\ndata:  b\ndata\n: comment\nretry: 5\nother: x\n\ndata: c\n\n"))
                .containsExactly(new SseEvent("tick", "a\n b\n", "7"), new SseEvent("message", "c", "7"));
    }

    @Test
    void anEventWithoutDataOnlySetsTheId() {
        assertThat(parse("id: 1\nevent: lost\n\nid: 2\0\ndata: x\n\nid\ndata:\n\n"))
                .containsExactly(new SseEvent("message", "x", "1"), new SseEvent("message", "", ""));
    }

    @Test
    void anEventThatIsCutOffNeverComesOut() {
        assertThat(parse("data: whole\n\ndata: cut\n"))
                .extracting(SseEvent::data)
                .containsExactly("whole");
    }

    @Test
    void anEventEndedByCarriageReturnsComesOutWithoutWaitingForMore() {
        assertThat(parse("data: x\r\r")).hasSize(1);
    }

    @Test
    void refusesAnEndlessLineAndAnEndlessEvent() {
        assertThatThrownBy(() -> parse(":" + "x".repeat(1_000))).isInstanceOf(SseLimitException.class);
        assertThatThrownBy(() -> parse("data\n".repeat(1_000))).hasMessageContaining("1000 bytes");
    }

    @Test
    void theLimitIsPerEventAndIgnoresFinishedComments() {
        assertThat(parse((": keep-alive\n".repeat(200) + "data: " + "x".repeat(994) + "\n\n").repeat(3)))
                .hasSize(3);
    }

    @Test
    void anyEventsSurviveAnyLineEndingsAndAnySplit() {
        var random = new Random(1);
        for (int round = 0; round < 2_000; round++) {
            String ending = ENDINGS.get(random.nextInt(3));
            var expected = new ArrayList<SseEvent>();
            var stream = new StringBuilder();
            for (int id = random.nextInt(5); id > 0; id--) {
                String data = randomText(random);
                expected.add(new SseEvent("message", data, "" + id));
                stream.append(
                        "id: " + id + ending + "data: " + data.replace("\n", ending + "data: ") + ending + ending);
            }
            assertThat(inPieces(stream.toString().getBytes(UTF_8), random)).isEqualTo(expected);
        }
    }

    @Test
    void rubbishReadsTheSameHoweverItIsSplit() {
        var random = new Random(2);
        byte[][] parts = {{'\r'}, {'\n'}, {':'}, {' '}, {(byte) 0xC3}, {(byte) 0xA9}, {0}, "data".getBytes(UTF_8)};
        for (int round = 0; round < 5_000; round++) {
            var rubbish = ByteBuffer.allocate(240);
            for (int i = 0; i < 60; i++) {
                rubbish.put(parts[random.nextInt(parts.length)]);
            }
            assertThat(inPieces(rubbish.array(), random)).isEqualTo(new SseParser(1_000).feed(rubbish.rewind()));
        }
    }

    private static String randomText(Random random) {
        var text = new StringBuilder();
        random.ints(random.nextInt(8), 0, PIECES.size()).forEach(i -> text.append(PIECES.get(i)));
        return text.toString();
    }

    private static List<SseEvent> inPieces(byte[] bytes, Random random) {
        var parser = new SseParser(1_000);
        var events = new ArrayList<SseEvent>();
        for (int at = 0; at < bytes.length; ) {
            int length = Math.min(random.nextInt(6), bytes.length - at);
            events.addAll(parser.feed(bytes, at, length));
            at += length;
        }
        return events;
    }

    private static List<SseEvent> parse(String stream) {
        return new SseParser(1_000).feed(ByteBuffer.wrap(stream.getBytes(UTF_8)));
    }
}
