package dev.turnproof.api.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldsTest {
    @ParameterizedTest
    @ValueSource(ints = {4, 36, 100})
    void behaveAsAnOrderedMapWithAndWithoutTheIndex(int names) {
        var random = new Random(names);
        var expected = new LinkedHashMap<String, Json>();
        JsonObject object = JsonObject.EMPTY;
        for (int step = 0; step < 500; step++) {
            JsonObject before = object;
            var held = new LinkedHashMap<>(expected);
            String name = "n" + random.nextInt(names);
            if (random.nextInt(3) == 0) {
                object = object.without(name);
                expected.remove(name);
            } else {
                object = object.with(name, step);
                expected.put(name, Json.of(step));
            }

            assertThat(List.copyOf(object.fields().entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
            assertThat(object).isEqualTo(JsonObject.of(expected)).isEqualTo(JsonObject.parse(object.toString()));
            assertThat(before.get(name)).isEqualTo(held.get(name));
        }
    }

    @Test
    void cannotBeChangedThroughTheMap() {
        var fields = JsonObject.EMPTY.with("a", 1).fields();

        for (Runnable change : List.<Runnable>of(
                fields::clear,
                () -> fields.remove("a"),
                () -> fields.put("b", Json.of(2)),
                () -> fields.replaceAll((name, value) -> value))) {
            assertThatThrownBy(change::run).isInstanceOf(UnsupportedOperationException.class);
        }
    }
}
