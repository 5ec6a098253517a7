package dev.turnproof.cli.serve;

import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.gate.TextFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** On each line a token and its scope. No message repeats any of the file, since any part of it may be a token. */
public final class TokensFile {

    private static final int SHORTEST_TOKEN = 16;

    /** Keeps a heading, a title or a name in the wrong column from becoming a token that anyone can guess. */
    private static final int FEWEST_RANDOM = 10;

    private static final String TOKEN = "[\\w.~+/-]+=*";
    private static final String ADVICE = " Make a token with \"openssl rand -hex 16\". The scope comes second.";

    private static final String PADDING = "[\\h,;]*";
    private static final String END = PADDING + "(?:(?<=[\\h,;])#.*)?";
    private static final Pattern SKIPPED =
            Pattern.compile("(?i)[\\h,;\"]*(?:#.*|tokens?[\\h,;:=\"]+scopes?[\\h,;\"]*)?");
    private static final Pattern ENTRY = Pattern.compile(PADDING
            + "(?<quote>[\"']?)(?<token>" + TOKEN + ")\\k<quote>\\h*[\\h,;:=]\\h*"
            + "(?:\"(?<quoted>[^\"]+)\"|'(?<single>[^']+)'|(?<bare>[^\\h,;\"'#=:\u201C\u2018][^\\h,;\"]*))"
            + END);

    private TokensFile() {}

    /** The scope of each token, in the order of the file. */
    public static Map<String, Scope> read(Path file) {
        var scopes = new LinkedHashMap<String, Scope>();
        List<String> lines = TextFile.lines("tokens file", file, "").stream()
                .map(line -> line.replace("\u200B", ""))
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!SKIPPED.matcher(lines.get(i)).matches()) {
                add(scopes, lines.get(i), "Line " + (i + 1) + " of the tokens file " + file);
            }
        }
        if (scopes.isEmpty()) {
            throw new CannotRunException("The tokens file " + file + " has no token. Each line is TOKEN SCOPE.");
        }
        return scopes;
    }

    private static void add(Map<String, Scope> scopes, String line, String where) {
        Matcher entry = ENTRY.matcher(line);
        if (!entry.matches()) {
            throw new CannotRunException(where + " is not TOKEN SCOPE. A token has letters, digits and -._~+/ only, a"
                    + " scope with a space goes in straight quotes, and a comment starts with #.");
        }
        String token = entry.group("token");
        if (token.length() < SHORTEST_TOKEN) {
            throw new CannotRunException(
                    where + " must start with a token of at least " + SHORTEST_TOKEN + " characters." + ADVICE);
        }
        String name = Objects.requireNonNullElseGet(
                entry.group("bare"), () -> Objects.requireNonNullElse(entry.group("quoted"), entry.group("single")));
        if (!Ids.isLegal(name)) {
            throw new CannotRunException(where + " has a scope of over 255 bytes or with a control character.");
        }
        requireSecret(token, name, where);
        Scope earlier = scopes.putIfAbsent(token, new Scope(name));
        if (earlier != null && !earlier.id().equals(name)) {
            throw new CannotRunException(where + " gives a second scope to the token of an earlier line.");
        }
    }

    private static void requireSecret(String token, String scope, String where) {
        int random = Randomness.characters(token);
        if (random < SHORTEST_TOKEN && scope.matches(TOKEN) && Randomness.characters(scope) >= SHORTEST_TOKEN) {
            throw new CannotRunException(where + " seems to have a name first and the token second." + ADVICE);
        }
        if (random < FEWEST_RANDOM) {
            throw new CannotRunException(where + " starts with words, which anyone could guess, and not with a token."
                    + " If it is a heading, put # before it." + ADVICE);
        }
    }
}
