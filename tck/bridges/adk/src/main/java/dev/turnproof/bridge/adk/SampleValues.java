package dev.turnproof.bridge.adk;

import com.google.genai.types.Content;
import com.google.genai.types.Part;
import dev.turnproof.tck.internal.transcript.framework.ObjectFields;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a value of any type in ADK's events, with every field set. There are some hundred fields, and each release adds
 * more. A field of a type that is not known here stays empty, which a test of this bridge reports.
 *
 * @param text for the fields that hold free text
 */
record SampleValues(String text) {
    private static final Set<String> FREE_TEXT = Set.of("text", "errorMessage", "code", "output", "hint");
    private static final Map<Class<?>, Object> SCALARS = Map.of(
            Boolean.class,
            true,
            boolean.class,
            true,
            Integer.class,
            3,
            Long.class,
            1_700_000_000_123L,
            long.class,
            1_700_000_000_123L,
            Float.class,
            0.5f,
            Double.class,
            -0.25,
            Duration.class,
            Duration.ofSeconds(3),
            Instant.class,
            Instant.ofEpochSecond(1_700_000_000));

    void fill(Object holder, Field field) {
        try {
            Object value = of(field.getGenericType(), field.getName());
            if (value != null) {
                field.set(holder, value);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot set " + field, e);
        }
    }

    private @Nullable Object of(Type type, String name) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            Object inner = of(arguments[arguments.length - 1], name);
            return inner == null ? null : holding((Class<?>) generic.getRawType(), inner);
        }
        if (type == String.class) {
            return FREE_TEXT.contains(name) ? text : "some_" + name;
        }
        if (type == byte[].class) {
            return text.getBytes(StandardCharsets.UTF_16);
        }
        if (type == Object.class) {
            return Map.of("text", text, "count", 2);
        }
        if (type == Content.class) {
            return Content.fromParts(Part.fromText(text));
        }
        return type instanceof Class<?> plain && plain.getName().startsWith("com.google.")
                ? bean(plain)
                : SCALARS.get(type);
    }

    private static Object holding(Class<?> container, Object inner) {
        if (Map.class.isAssignableFrom(container)) {
            return new ConcurrentHashMap<>(Map.of("report.pdf", inner));
        }
        return container == Optional.class
                ? Optional.of(inner)
                : Set.class.isAssignableFrom(container) ? new HashSet<>(Set.of(inner)) : List.of(inner);
    }

    /** It is an AutoValue class, or one that wraps an enum of the values that the SDK knows. */
    private @Nullable Object bean(Class<?> type) throws ReflectiveOperationException {
        if (!Modifier.isAbstract(type.getModifiers())) {
            for (Class<?> known : type.getClasses()) {
                if (known.isEnum()) {
                    return type.getConstructor(known)
                            .newInstance(known.getEnumConstants()[Math.min(1, known.getEnumConstants().length - 1)]);
                }
            }
            return null;
        }
        Class<?> generated = Class.forName(
                type.getPackageName() + ".AutoValue_" + type.getSimpleName(), true, type.getClassLoader());
        Constructor<?> constructor = Stream.of(generated.getDeclaredConstructors())
                .filter(one -> !one.isSynthetic())
                .findFirst()
                .orElseThrow();
        var arguments = new ArrayList<@Nullable Object>();
        for (Field field : ObjectFields.declaredBy(generated)) {
            Object value = of(field.getGenericType(), field.getName());
            arguments.add(value == null && field.getType() == Optional.class ? Optional.empty() : value);
        }
        constructor.setAccessible(true);
        return constructor.newInstance(arguments.toArray());
    }
}
