package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.evidence.Secrets;
import java.io.File;
import java.util.Map;

/** Writes commands for people to copy. */
public final class Shell {
    /** Whether commands are for cmd.exe, and not for a POSIX shell. */
    public static final boolean WINDOWS = File.separatorChar == '\\';

    private Shell() {}

    /** One argument, in quotes if it needs them, with any password in it hidden. */
    public static String word(String argument) {
        String text = new Secrets(Map.of()).hide(argument);
        if (text.matches("[\\w@+=:,./-]+")) {
            return text;
        }
        return WINDOWS ? '"' + text.replace("\"", "\\\"") + '"' : "'" + text.replace("'", "'\\''") + "'";
    }
}
