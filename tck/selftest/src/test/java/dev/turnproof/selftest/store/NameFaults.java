package dev.turnproof.selftest.store;

import java.text.Normalizer;
import java.util.function.UnaryOperator;

/** Stores that take two names for one. Each confusion is shown for scopes and for ids. */
final class NameFaults {
    private NameFaults() {}

    static void addTo(Faults faults) {
        both(
                faults,
                "lose their accents",
                "SCOPE-09",
                "SCOPE-32",
                name -> Normalizer.normalize(name, Normalizer.Form.NFD).replaceAll("\\p{M}", ""));
        both(
                faults,
                "treat all emoji as equal",
                "SCOPE-10",
                "SCOPE-33",
                name -> name.replaceAll("[\\x{10000}-\\x{10ffff}]", "\ufffd"));
        both(faults, "ignore invisible characters", "SCOPE-11", "SCOPE-34", name -> name.replaceAll("\\p{Cf}", ""));
        both(faults, "lose their quotes", "SCOPE-14", "SCOPE-37", name -> name.replace("''", "'"));
        both(
                faults,
                "are normalised as paths",
                "SCOPE-15",
                "SCOPE-38",
                name -> name.replace("/./", "/").replace("//", "/"));
        both(faults, "are cleaned for a file name", "SCOPE-16", "SCOPE-39", name -> name.replaceAll("[^\\w-]", "_"));
        both(
                faults,
                "that look like numbers are numbers",
                "SCOPE-17",
                "SCOPE-40",
                name -> name.replaceFirst("^0+(?=\\d+$)", ""));
        both(
                faults,
                "that mean no value are one",
                "SCOPE-17",
                "SCOPE-41",
                name -> name.matches("null|undefined") ? "null" : name);
        both(faults, "collide with temporary files", "SCOPE-17", "SCOPE-42", name -> name.replaceFirst("\\.tmp$", ""));
        both(faults, "are filed by hash code", "SCOPE-18", "SCOPE-43", name -> String.valueOf(name.hashCode()));
        both(faults, "are cut at 191 characters", "SCOPE-19", "SCOPE-44", name -> Rewrite.cut(name, 191));

        faults.add("names keep only their letters and digits")
                .caughtBy("SCOPE-20", "is surplus")
                .in(() -> new SoundStore() {
                    @Override
                    String scopeKey(String scope) {
                        return idKey(scope);
                    }

                    @Override
                    String idKey(String id) {
                        return id.replaceAll("[^\\p{L}\\p{N}]", "");
                    }
                });
    }

    private static void both(
            Faults faults, String confusion, String ofScopes, String ofIds, UnaryOperator<String> key) {
        faults.add("scopes " + confusion)
                .caughtBy(ofScopes, "-> already_exists expected: a revision")
                .filingScopesAs(key);
        faults.add("ids " + confusion)
                .caughtBy(ofIds, "-> already_exists expected: a revision")
                .filingIdsAs(key);
    }
}
