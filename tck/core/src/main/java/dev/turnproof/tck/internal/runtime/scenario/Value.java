package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A YAML value that knows where it stands. Every scalar is the text that was typed, so {@code no} and {@code 1.0} stay so. */
final class Value {
    private final String file;
    private final Node node;
    private final String name;

    /** @param name what to call it in an error */
    Value(String file, Node node, String name) {
        this.file = file;
        this.node = node;
        this.name = name;
    }

    String location() {
        return file
                + node.getStartMark().map(mark -> ":" + (mark.getLine() + 1)).orElse("");
    }

    StoryException mistake(String cause) {
        return new StoryException(location(), cause);
    }

    boolean isText() {
        return node instanceof ScalarNode;
    }

    /** Whether nothing at all was typed. */
    boolean isBlank() {
        return node instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getValue().isEmpty();
    }

    String text() {
        if (isBlank()) {
            throw mistake(name + " has no value.");
        }
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw mistake(name + " must be a text. Put it in quotes if it holds a colon or starts with a bracket.");
    }

    int count() {
        if (!text().matches("\\d{1,9}")) {
            throw mistake(name + " must be a whole number, not " + Show.text(text()) + ".");
        }
        return Integer.parseInt(text());
    }

    /** One of the choices, by its {@code toString()}. */
    <T> T choice(Collection<T> choices) {
        return choices.stream()
                .filter(choice -> bare(choice.toString()).equals(bare(text())))
                .findFirst()
                .orElseThrow(() -> mistake(name + " cannot be " + Show.text(text()) + ". Choose from "
                        + choices.stream().map(String::valueOf).collect(Collectors.joining(", ")) + "."));
    }

    /** A text that must be among these, which the story has named elsewhere. */
    String among(Set<String> names, String otherwise) {
        if (!names.contains(text())) {
            throw mistake(otherwise + Show.text(text()) + ".");
        }
        return text();
    }

    /** Letter case and the marks between words do not count in a keyword. */
    private static String bare(String keyword) {
        return keyword.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
    }

    List<Value> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> new Value(file, item, "an item of " + name))
                    .toList();
        }
        throw mistake(name + " must be a list.");
    }

    /** The items of a list, or this value alone. */
    List<Value> oneOrMore() {
        List<Value> values = node instanceof SequenceNode ? items() : List.of(this);
        if (values.isEmpty()) {
            throw mistake(name + " is empty.");
        }
        return values;
    }

    /** A mapping whose keys are the author's own texts. */
    Map<Value, Value> entries() {
        if (!(node instanceof MappingNode mapping)) {
            throw mistake(name + " must be a mapping, as in \"key: value\".");
        }
        var seen = new HashSet<String>();
        var entries = new LinkedHashMap<Value, Value>();
        for (NodeTuple entry : mapping.getValue()) {
            var key = new Value(file, entry.getKeyNode(), "a key of " + name);
            if (!seen.add(key.text())) {
                throw key.mistake(Show.text(key.text()) + " is there twice.");
            }
            entries.put(key, new Value(file, entry.getValueNode(), Show.text(key.text())));
        }
        return entries;
    }

    /** A mapping with only these keys. */
    Fields fields(List<String> allowed) {
        var fields = new LinkedHashMap<String, Value>();
        entries().forEach((key, value) -> {
            if (fields.put(key.choice(allowed), value) != null) {
                throw key.mistake(Show.text(key.text()) + " is there twice.");
            }
        });
        return new Fields(this, fields);
    }

    record Fields(Value owner, Map<String, Value> values) {
        Optional<Value> optional(String key) {
            return Optional.ofNullable(values.get(key));
        }

        Value required(String key) {
            return optional(key).orElseThrow(() -> owner.mistake(owner.name + " needs \"" + key + "\"."));
        }
    }
}
