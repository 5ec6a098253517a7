package dev.turnproof.tck.internal.runtime.script.provider;

import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** Ids as providers make them. Frameworks merge messages and calls by id, so none may repeat, even in a later check. */
public final class ProviderIds {
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    private static final int LENGTH = 24;

    private ProviderIds() {}

    public static String next(String prefix) {
        return ThreadLocalRandom.current()
                .ints(LENGTH, 0, ALPHABET.length())
                .mapToObj(index -> ALPHABET.substring(index, index + 1))
                .collect(Collectors.joining("", prefix, ""));
    }
}
