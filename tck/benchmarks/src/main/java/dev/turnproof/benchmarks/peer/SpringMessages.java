package dev.turnproof.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import dev.turnproof.benchmarks.stage.Texts;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;

final class SpringMessages {
    private SpringMessages() {}

    static List<Message> turn(String prompt, String reply) {
        return List.of(new UserMessage(prompt), new AssistantMessage(reply));
    }

    static List<Message> history(int messages) {
        return IntStream.range(0, messages / 2)
                .mapToObj(turn -> turn(Texts.message(2 * turn), Texts.message(2 * turn + 1)))
                .flatMap(List::stream)
                .toList();
    }

    static String text(Message message) {
        return requireNonNull(message.getText());
    }
}
