package dev.turnproof.server;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.http.ProblemCode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A request's {@code If-Match} and {@code If-None-Match}, held against a session's revision, which is its ETag. */
record Conditions(List<String> match, List<String> noneMatch) {

    /** A proxy that compresses an answer marks its tag as weak, so a weak one counts in {@code If-Match} too. */
    private static final Pattern TAG = Pattern.compile("(?:W/)?\"([^\"]*)\"|(\\*|[0-9]+)");

    private static final Pattern MEMBER = Pattern.compile("(?:W/)?\"[^\"]*\"|[^,\\s]+");

    static Conditions of(Exchange exchange) {
        List<String> match = members(exchange, "If-Match");
        if (!match.stream().allMatch(TAG.asMatchPredicate())
                || (match.isEmpty() && exchange.header("If-Match").isPresent())) {
            throw new Problem(ProblemCode.INVALID_REQUEST, "If-Match must be * or a list of ETags, each in quotes");
        }
        return new Conditions(match, members(exchange, "If-None-Match"));
    }

    private static List<String> members(Exchange exchange, String header) {
        return MEMBER.matcher(String.join(",", exchange.lines(header)))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    static String etag(long revision) {
        return "\"" + revision + "\"";
    }

    boolean any() {
        return !match.isEmpty() || !noneMatch.isEmpty();
    }

    /** For a read: whether the client's copy is still good. */
    boolean unchanged(Conversation session) {
        if (!match.isEmpty() && !names(match, session)) {
            throw new RevisionConflictException(session.id(), session.revision());
        }
        return names(noneMatch, session);
    }

    /** For a change: the revision that meets the conditions, on which the write then has to depend. */
    Optional<Long> revision(Supplier<Conversation> head) {
        if (noneMatch.isEmpty() && (match.isEmpty() || match.equals(List.of("*")))) {
            return Optional.empty();
        }
        Conversation session = head.get();
        if (unchanged(session)) {
            throw new RevisionConflictException(session.id(), session.revision());
        }
        return Optional.of(session.revision());
    }

    private static boolean names(List<String> tags, Conversation session) {
        String revision = Long.toString(session.revision());
        return tags.contains("*")
                || tags.stream()
                        .map(TAG::matcher)
                        .anyMatch(tag ->
                                tag.matches() && (revision.equals(tag.group(1)) || revision.equals(tag.group(2))));
    }
}
