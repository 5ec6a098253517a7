package dev.turnproof.tck.internal.explorer.ingredient;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/**
 * Groups of legal ids that some backend takes for one another. In each group, an id that could match others as a
 * pattern or prefix comes before them.
 */
public enum NearIds {
    CASE("@-acme ¦@-ACME ¦@-\u00e9 ¦@-\u00c9 ¦@-\u00df ¦@-ss ¦@-aaa ¦@-aaG ¦@-aGa ¦@-Gaa", ""),
    SPACES("@ ¦@  ¦ @ ¦@   ¦@\u00a0 ¦@ a ¦@  a ¦@a", "  ¦  "),
    ACCENTS("@e ¦@\u00e9 ¦@e\u0301 ¦@\uff45 ¦@fi ¦@\ufb01 ¦@\u304b ¦@\u30ab", ""),
    SYMBOLS(
            "@\ud83d\ude42 ¦@\ud83d\ude43 ¦@ ¦@? ¦@?? ¦@\ufffd ¦@\u5c0d ¦@\u8a71 ¦@\u0141 ¦@A ¦@\uf642 ¦\ud83d\ude42@",
            ""),
    INVISIBLE("@ ¦@\u200b ¦\ufeff@ ¦@\u00ad ¦@\ufe0f ¦@\u2028a ¦@\uffff", ""),
    PREFIXES("@ ¦@1 ¦@:1 ¦@/1 ¦@-1 ¦@_1 ¦@.1 ¦@|1 ¦@#1 ¦@ 1 ¦@::1 ¦@__1 ¦@,1 ¦@;1 ¦@~1 ¦@!1 ¦@$1 ¦@\\1 ¦x@ ¦x:@", ""),
    PATTERNS("@% ¦@_ ¦@* ¦@? ¦@. ¦@.* ¦@[a] ¦@{a,b} ¦@\\a ¦@(a ¦@a+ ¦@a ¦@ab", "% ¦* ¦$ne"),
    QUOTES("@' ¦@'' ¦@\" ¦@\\ ¦@\\\\ ¦@` ¦@' OR '1'='1 ¦@;-- ¦@$1 ¦@%s{0}${a} ¦@<&> ¦@", ""),
    PATHS("@ ¦@/a ¦@/./a ¦@//a ¦@/a/ ¦@/b/../a ¦@\\a ¦@. ¦.@ ¦./@ ¦../@ ¦../../@ ¦..\\@ ¦~@ ¦-@ ¦a/@", "CON ¦nul"),
    ENCODINGS(
            "@A ¦@%41 ¦@%2541 ¦@a/b ¦@a%2Fb ¦@a%2fb ¦@a_b ¦@a-b ¦@a:b ¦@a b ¦@a+b ¦@a%20b ¦@a.b ¦@ab ¦@a_2fb ¦@a=b ¦@a&b ¦@a#b",
            ""),
    NUMBERS(
            "@1 ¦@01 ¦@1.0",
            "0 ¦1 ¦01 ¦1.0 ¦1e0 ¦+1 ¦-1 ¦0x1 ¦9007199254740992 ¦9007199254740993 ¦6f9619ff-8b86-d011-b42d-00c04fc964ff"
                    + " ¦6F9619FF-8B86-D011-B42D-00C04FC964FF ¦6f9619ff8b86d011b42d00c04fc964ff"),
    KEYWORDS(
            "@",
            "null ¦undefined ¦None ¦true ¦false ¦NaN ¦__proto__ ¦constructor ¦toString ¦default ¦_design ¦{} ¦- ¦_"),
    /** Names that a store may use for its own files and keys. */
    BOOKKEEPING(
            "@ ¦@.json ¦@.tmp ¦@.lock ¦@.meta ¦@.log ¦@.bin ¦@.closed ¦@.json.tmp ¦@:meta ¦@:rev",
            "index ¦_index ¦catalog ¦meta ¦lock ¦index.json ¦manifest ¦sessions ¦events ¦artifacts"),
    /** Pairs that collide in Java's hash code, CRC-32, a times-33 hash, and any hash that ignores order. */
    HASHES("@Aa ¦@BB ¦@plumless ¦@buckeroo ¦@Ez ¦@FY ¦@ab ¦@ba", "costarring ¦liquid");

    /** What stores put between the parts of a key. */
    public static final List<String> SEPARATORS = List.of(
            ":", "/", "|", "-", "_", ".", "#", "", " ", ",", ";", "::", "__", "--", "\\", "$", "@", "~", "+", "=", "!",
            "&");

    private final String templates;
    private final String wholeIds;

    /** Each list is separated by a space and a broken bar, and {@code @} stands for the base. */
    NearIds(String templates, String wholeIds) {
        this.templates = templates;
        this.wholeIds = wholeIds;
    }

    /** Ids that all contain the base. With a unique base they are nobody else's. */
    public List<String> around(String base) {
        return split(templates).map(template -> template.replace("@", base)).toList();
    }

    /** Ids that are awkward only as a whole. Somebody may really use them, so they suit only a place that is the kit's. */
    public List<String> whole() {
        return split(wholeIds).toList();
    }

    /** Ids of the greatest length that differ only at the end, in the middle or at the start. */
    public static List<String> longest(String base, int bytes) {
        int room = bytes - base.getBytes(StandardCharsets.UTF_8).length - 1;
        String half = "x".repeat(room / 2);
        String rest = "x".repeat(room - room / 2);
        return List.of(
                base + half + rest,
                base + half + rest + "a",
                base + half + rest + "b",
                base + half + "a" + rest,
                base + half + "b" + rest,
                "a" + base + half + rest,
                "b" + base + half + rest,
                base + "\u5c0d".repeat(room / 3) + "a",
                base + "\u5c0d".repeat(room / 3) + "b",
                base + "\ud83d\ude42".repeat(room / 4) + "a",
                base + "\"".repeat(room + 1));
    }

    /** Ids of about that many bytes which grow most in a URL, and in JSON with and without escapes. */
    public static List<String> longestOnceEscaped(String base, int bytes) {
        int room = bytes - base.getBytes(StandardCharsets.UTF_8).length;
        return List.of(base + "\u00e9".repeat(room / 2), base + "\"".repeat(room));
    }

    private static Stream<String> split(String list) {
        return list.isEmpty() ? Stream.empty() : Stream.of(list.split(" ¦", -1));
    }
}
