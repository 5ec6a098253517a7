package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.api.id.Ids;
import dev.turnproof.tck.internal.explorer.plan.FreshNames;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Exchanges a case's scopes and ids for ordinary ones, and notes those that it cannot do without. */
record NameShrinker<C>(Trial trial, Names<C> names, Experiments<C> experiments) {
    private static final int LONG_BYTES = 36;

    void shrink() {
        names.in(experiments.calls()).keySet().forEach(this::shrink);
    }

    /** In the order in which they first appear, which stays the same while each replay renews the unique ones. */
    private List<String> current(String role) {
        return List.copyOf(names.in(experiments.calls()).getOrDefault(role, Set.of()));
    }

    private void shrink(String role) {
        List<String> all = current(role);
        if (all.stream().allMatch(FreshNames::isPlain)) {
            return;
        }
        Map<Integer, String> plain = plainNames(role, all);
        boolean lookPlain = all.stream().allMatch(name -> name.matches("[a-z][a-z0-9-]{0,15}"));
        // A name that looks ordinary stays, since the rule chose it to be read.
        if (lookPlain ? experiments.wouldFail(exchanging(role, plain)) : experiments.keep(exchanging(role, plain))) {
            return;
        }
        var odd = new ArrayList<>(plain.keySet());
        if (all.size() > 1 && all.size() <= Reduction.FEW) {
            odd.removeIf(place ->
                    experiments.keep(exchanging(role, Map.of(place, Objects.requireNonNull(plain.get(place))))));
        }
        if (odd.size() == 2) {
            tryCommonerPairs(role, odd, kindOf(at(odd, role)));
        }
        List<String> kept = at(odd, role);
        if (kept.size() == 1 && all.size() == 1 && !isUnique(role, kept.get(0))) {
            // With nothing to be confused with, it is spoilt as any text would be.
            new TextShrinker(experiments, role)
                    .shrink(
                            kept.get(0),
                            other -> Ids.isLegal(other) && experiments.keep(exchanging(role, Map.of(0, other))));
        } else if (!kept.isEmpty()) {
            String shown = kept.stream()
                    .limit(3)
                    .map(FreshNames.shortened("name"))
                    .map(Show::text)
                    .collect(Collectors.joining(" and "));
            experiments.need(
                    new Need(Need.Sort.NAMES, kindOf(kept), "the " + role + (kept.size() == 1 ? " " : "s ") + shown));
        }
    }

    private List<String> at(List<Integer> places, String role) {
        List<String> all = current(role);
        return places.stream().filter(place -> place < all.size()).map(all::get).toList();
    }

    /** They keep the order of the names that they stand for. */
    private Map<Integer, String> plainNames(String role, List<String> all) {
        var plain = new TreeMap<Integer, String>();
        for (String name : new TreeSet<>(all)) {
            String serial = String.format(Locale.ROOT, all.size() > 9 ? "%05d" : "%d", plain.size() + 1);
            plain.put(
                    all.indexOf(name),
                    trial.claims()
                            .limits()
                            .id(isUnique(role, name) ? trial.subject().uniqueName() : role.charAt(0) + serial));
        }
        return plain;
    }

    private boolean isUnique(String role, String name) {
        return role.equals(Names.SCOPE) || (names.mustBeFresh(role) && FreshNames.holdsOne(name));
    }

    /** One defect confuses many pairs. Its cases are alike once each has the commonest of them. */
    private void tryCommonerPairs(String role, List<Integer> places, String kind) {
        String base = current(role).stream().anyMatch(name -> isUnique(role, name))
                ? trial.subject().uniqueName()
                : "id";
        List<List<String>> commoner = switch (kind) {
            case "ids with spaces" -> List.of(List.of("a:b", "a/b"));
            case "ids beyond ASCII" -> List.of(List.of("a", "A"), List.of("a:b", "a/b"), List.of("a", "a "));
            default -> List.of();
        };
        for (List<String> pair : commoner) {
            if (experiments.keep(
                    exchanging(role, Map.of(places.get(0), base + pair.get(0), places.get(1), base + pair.get(1))))) {
                return;
            }
        }
    }

    private static String kindOf(List<String> odd) {
        if (odd.stream().anyMatch(name -> name.getBytes(StandardCharsets.UTF_8).length > LONG_BYTES)) {
            return "long ids";
        }
        if (odd.size() == 2 && odd.get(0).equalsIgnoreCase(odd.get(1))) {
            return "ids in other letter case";
        }
        if (String.join("", odd).chars().anyMatch(c -> c > '~')) {
            return "ids beyond ASCII";
        }
        if (odd.size() == 2 && odd.get(0).replace(" ", "").equals(odd.get(1).replace(" ", ""))) {
            return "ids with spaces";
        }
        return "particular ids";
    }

    private UnaryOperator<C> exchanging(String role, Map<Integer, String> byPlace) {
        List<String> all = current(role);
        var exchanges = new HashMap<String, String>();
        byPlace.forEach((place, name) -> exchanges.put(place < all.size() ? all.get(place) : "", name));
        return call -> names.renamed(
                call, (itsRole, name) -> itsRole.equals(role) ? exchanges.getOrDefault(name, name) : name);
    }
}
