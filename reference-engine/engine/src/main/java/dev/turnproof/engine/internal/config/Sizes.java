package dev.turnproof.engine.internal.config;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import java.util.List;

/** Sizes of text, as encoded JSON and in tokens. */
public final class Sizes {
    public static final int ASCII_PER_TOKEN = 4;
    private static final int TOKENS_PER_MESSAGE = 4;

    private Sizes() {}

    /** The bytes that the text takes between the quotes of a JSON string. */
    public static long encoded(String text) {
        return Json.of(text).encodedSize() - 2;
    }

    /** Returns the text if it fits in one message. */
    public static String requireMessage(String what, String text) {
        Limits.requireSize(what, encoded(text), Limits.MESSAGE_BYTES);
        return text;
    }

    /** An estimate. Other scripts count one token a character, since too low a guess would overflow the window. */
    public static long tokens(String text) {
        long quarters = 0;
        for (int i = 0; i < text.length(); i++) {
            quarters += text.charAt(i) < 0x80 ? 1 : ASCII_PER_TOKEN;
        }
        return (quarters + ASCII_PER_TOKEN - 1) / ASCII_PER_TOKEN;
    }

    public static long tokens(List<Message> messages) {
        long tokens = 0;
        for (Message message : messages) {
            tokens += TOKENS_PER_MESSAGE + tokens(message.text());
            for (ToolCall call : message.toolCalls()) {
                tokens += TOKENS_PER_MESSAGE + tokens(call.name()) + tokens(call.arguments());
            }
        }
        return tokens;
    }

    /** At most that many characters, never cut inside a pair, with an ellipsis if any are left out. */
    public static String clip(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        int end = most - 1;
        return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "…";
    }
}
