package dev.turnproof.tck.internal.explorer.spec;

/** Words calls and replies. Put a subject's text through {@code Show}. */
public interface Wording<C, R> {
    String call(C call);

    String reply(C call, R reply);

    /** The part of the subject that the call goes to, such as "sessions". It is stored in baselines. */
    String area(C call);

    /** The kind of call as a noun, such as "update" or "read". It is stored in baselines. */
    String verb(C call);

    /** Whose call it is, which is shown where a case has several scopes or an odd one. */
    default String scope(C call) {
        return "";
    }
}
