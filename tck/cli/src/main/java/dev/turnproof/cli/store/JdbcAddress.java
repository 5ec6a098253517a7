package dev.turnproof.cli.store;

import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.store.Store;
import dev.turnproof.jdbc.JdbcStore;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Secrets;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A database that the user named, with its login: {@code url}, and perhaps {@code user} and {@code password}. */
record JdbcAddress(Map<String, String> properties) {
    private static final List<String> SCHEMES = List.of("postgresql", "mariadb", "mysql", "sqlite", "h2");
    private static final Pattern LOGIN_BEFORE_HOST = Pattern.compile("jdbc:\\w+://[^/?;]*@");
    private static final Pattern IN_MEMORY = Pattern.compile("^jdbc:(h2:mem:|sqlite:($|.*(:memory:|mode=memory)))");
    private static final Pattern H2_EXIT_SETTING = Pattern.compile("(?i);(DB_CLOSE_ON_EXIT|AUTO_SERVER)=");
    private static final Pattern EMBEDDED =
            Pattern.compile("jdbc:(?:h2:(?:\\w{2,}:)*|sqlite:(?<uri>file:)?)(?<path>[^;?]+).*");
    private static final int POOL_SIZE = 10;
    private static final int SOCKET_TIMEOUT_SECONDS = 120;

    /** Without it the drivers would take the pool's short timeout, which a distant server can miss. */
    private static final int LOGIN_TIMEOUT_SECONDS = 5;

    private static final String HOST = "(\\[[^]/?]*]|[^:,/?]*)(:\\d+)?";

    /** The driver logs a URL of another form, password and all, so it must never see one. */
    private static final Pattern AFTER_POSTGRESQL =
            Pattern.compile("(//|(//" + HOST + "(," + HOST + ")*/)?[^/?]*)(\\?.*)?");

    /** @throws CannotRunException if no driver in this jar would take the URL */
    static JdbcAddress of(String url, Map<String, String> environment) {
        String[] words = url.split(":", 3);
        String scheme = words.length == 3 ? words[1].toLowerCase(Locale.ROOT) : "";
        if (!SCHEMES.contains(scheme)) {
            throw new CannotRunException(
                    "A JDBC store's URL starts with one of jdbc:" + String.join(":, jdbc:", SCHEMES) + ":");
        }
        if (LOGIN_BEFORE_HOST.matcher(url).lookingAt()) {
            throw new CannotRunException("A JDBC URL takes no login before the host."
                    + " Set TURNPROOF_STORE_USER and TURNPROOF_STORE_PASSWORD instead.");
        }
        if (scheme.equals("postgresql") && !AFTER_POSTGRESQL.matcher(words[2]).matches()) {
            throw new CannotRunException(
                    "A PostgreSQL URL has the form jdbc:postgresql://HOST:PORT/DATABASE?NAME=VALUE");
        }
        var properties = new HashMap<String, String>();
        // MariaDB's driver also speaks to MySQL, but only under its own scheme.
        properties.put("url", "jdbc:" + scheme.replace("mysql", "mariadb") + ":" + words[2]);
        for (String name : List.of("user", "password")) {
            String value = environment.get("TURNPROOF_STORE_" + name.toUpperCase(Locale.ROOT));
            if (value != null && !value.isEmpty()) {
                properties.put(name, value);
            }
        }
        return new JdbcAddress(properties);
    }

    /** The store in the default tables, which are created if need be. Closing it closes its pool. */
    Store open() {
        return open("turnproof_");
    }

    /** @throws CannotRunException if the database cannot be used; the message holds no password */
    Store open(String tablePrefix) {
        HikariDataSource pool = pool();
        try {
            Store store = JdbcStore.builder(pool)
                    .tablePrefix(tablePrefix)
                    .createTables()
                    .open();
            return Store.builder().rest(store).closing(store).closing(pool).build();
        } catch (RuntimeException e) {
            pool.close();
            String reason = e instanceof StorageException ? String.valueOf(e.getMessage()) : e.toString();
            throw new CannotRunException("The store could not be opened: " + new Secrets(properties).hide(reason));
        }
    }

    HikariDataSource pool() {
        var pool = new ConnectionPool();
        pool.setJdbcUrl(url());
        pool.setUsername(properties.get("user"));
        pool.setPassword(properties.get("password"));
        pool.setMaximumPoolSize(POOL_SIZE);
        pool.setMinimumIdle(1);
        if (inMemory()) {
            // Such a database lives and dies with its connection.
            pool.setMaximumPoolSize(1);
            pool.setMaxLifetime(0);
        }
        if (url().startsWith("jdbc:postgresql:")) {
            pool.addDataSourceProperty("socketTimeout", String.valueOf(SOCKET_TIMEOUT_SECONDS));
            pool.addDataSourceProperty("loginTimeout", String.valueOf(LOGIN_TIMEOUT_SECONDS));
        } else if (url().startsWith("jdbc:mariadb:")) {
            pool.addDataSourceProperty("socketTimeout", String.valueOf(SOCKET_TIMEOUT_SECONDS * 1_000));
            pool.addDataSourceProperty("connectTimeout", String.valueOf(LOGIN_TIMEOUT_SECONDS * 1_000));
            pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        } else if (isEmbeddedH2() && !H2_EXIT_SETTING.matcher(url()).find()) {
            // Its own shutdown hook would close it under ours, which still ends turns or drops tables.
            pool.addDataSourceProperty("DB_CLOSE_ON_EXIT", "FALSE");
        }
        return pool;
    }

    boolean inMemory() {
        return IN_MEMORY.matcher(url()).find();
    }

    /** The file of an embedded database, or for H2 the stem of its files. */
    Optional<Path> file() {
        Matcher parts = EMBEDDED.matcher(url());
        if (!isEmbedded() || inMemory() || !parts.matches()) {
            return Optional.empty();
        }
        String path = parts.group("path");
        if (!isEmbeddedH2() && parts.group("uri") != null) {
            path = URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8)
                    .replaceFirst("^//[^/]*(/(?=\\w:))?", "");
        }
        // H2 refuses a path that is relative without saying so, and its message should reach the user.
        if (isEmbeddedH2() && !path.matches("[~.].*") && !Path.of(path).isAbsolute()) {
            return Optional.empty();
        }
        return Optional.of(
                isEmbeddedH2() && path.startsWith("~")
                        ? Path.of(System.getProperty("user.home"), path.substring(1))
                        : Path.of(path));
    }

    /** The same embedded database in a new file, with the same settings. */
    JdbcAddress movedTo(Path file) {
        Matcher parts = EMBEDDED.matcher(url());
        boolean uri = parts.matches() && !isEmbeddedH2() && parts.group("uri") != null;
        var moved = new HashMap<>(properties);
        moved.put(
                "url",
                url().substring(0, parts.start("path"))
                        + (uri ? file.toUri().getRawPath() : file.toString())
                        + url().substring(parts.end("path"))
                                .replaceAll("(?i);IFEXISTS=\\w+|(?<=[?&])mode=rw\\b&?", ""));
        return new JdbcAddress(moved);
    }

    boolean isServer() {
        return url().startsWith("jdbc:postgresql:") || url().startsWith("jdbc:mariadb:");
    }

    boolean isEmbedded() {
        return isEmbeddedH2() || url().startsWith("jdbc:sqlite:");
    }

    boolean isEmbeddedH2() {
        return url().startsWith("jdbc:h2:") && !url().contains("://");
    }

    private String url() {
        return properties.getOrDefault("url", "");
    }

    @Override
    public String toString() {
        return new Secrets(properties).hide(url());
    }
}
