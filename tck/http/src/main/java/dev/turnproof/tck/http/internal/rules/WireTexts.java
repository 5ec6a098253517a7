package dev.turnproof.tck.http.internal.rules;

/** Replies that break careless framing. */
final class WireTexts {

    /** Characters of two, three and four bytes. */
    static final String WIDE = "é 会话 🙂";

    /** What some libraries take for the end of a line, though server-sent events do not. */
    static final String SEPARATORS = "a\u2028b\u2029c\u0085d\u000Be\ff";

    /** Looks like the framing itself. */
    static final String FRAMING = " one\r\ntwo\rthree\n\nid: 99\ndata: four\n\n: five ";

    private WireTexts() {}
}
