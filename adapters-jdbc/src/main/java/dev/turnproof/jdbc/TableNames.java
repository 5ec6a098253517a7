package dev.turnproof.jdbc;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All SQL is written for tables named {@code turnproof_*}; this puts the chosen schema and prefix in their place. */
record TableNames(@Nullable String schema, String prefix) {
    /** Plain enough to need no quotes, and short enough for PostgreSQL's 63 bytes once a table's name is added. */
    private static final Pattern PREFIX = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,39}");

    private static final Pattern SCHEMA = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,62}");
    private static final Pattern NAME = Pattern.compile("(INDEX (?:IF NOT EXISTS |\\()?)?\\bturnproof_");

    static final TableNames DEFAULT = new TableNames(null, "turnproof_");

    TableNames {
        require(PREFIX, prefix, "a table prefix is 1 to 40");
        if (schema != null) {
            require(SCHEMA, schema, "a schema's name is 1 to 63");
        }
    }

    String qualifiedPrefix() {
        return schema == null ? prefix : schema + "." + prefix;
    }

    /** An index lives in its table's schema, and its name takes none. */
    String applyTo(String sql) {
        return NAME.matcher(sql).replaceAll(name -> name.group(1) == null ? qualifiedPrefix() : name.group(1) + prefix);
    }

    private static void require(Pattern form, String name, String rule) {
        if (!form.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    rule + " ASCII letters, digits or underscores, with no digit first, and \"" + name + "\" is not");
        }
    }
}
