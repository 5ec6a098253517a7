package dev.turnproof.tck.internal.harness.report;

import java.util.regex.Pattern;

/** Makes text safe for standard output, where CI systems look for commands. */
public final class BuildLog {
    /** GitHub Actions ignores the white space before its commands, so indenting is not enough. */
    private static final Pattern AT_LINE_START = Pattern.compile("(?m)^\\h*+(?=::)");

    /** GitHub's older form, Azure Pipelines' and TeamCity's, which count anywhere in a line. */
    private static final Pattern ANYWHERE = Pattern.compile("(?i)##(?=(vso|teamcity)?\\[)");

    private BuildLog() {}

    public static String inert(String text) {
        return ANYWHERE.matcher(AT_LINE_START.matcher(text).replaceAll("$0| ")).replaceAll("#\\\\u0023");
    }
}
