package dev.turnproof.cli.check;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads a user's fixture. Its own libraries go before those in the command's jar, except for the kit itself. */
final class FixtureLoader extends URLClassLoader {
    private static final List<String> SHARED = List.of(
            "dev.turnproof.",
            "org.junit.",
            "org.opentest4j.",
            "java.",
            "javax.sql.",
            "javax.xml.",
            "org.w3c.",
            "org.xml.");

    static {
        registerAsParallelCapable();
    }

    private FixtureLoader(URL[] urls) {
        super(urls, FixtureLoader.class.getClassLoader());
    }

    static Fixture load(String className, String classPath) {
        try {
            var loader = new FixtureLoader(urls(classPath));
            // JDBC drivers and other services are looked up through it.
            Thread.currentThread().setContextClassLoader(loader);
            Class<?> type = Class.forName(className, true, loader);
            if (!Fixture.class.isAssignableFrom(type)) {
                throw new CannotRunException(
                        className + " is no fixture. Let it implement StoreFixture or a contract.");
            }
            var constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return (Fixture) constructor.newInstance();
        } catch (ClassNotFoundException e) {
            throw new CannotRunException("The class " + className + " is not on the class path " + classPath
                    + ". Give its full name, with the package.");
        } catch (NoSuchMethodException | InstantiationException e) {
            throw new CannotRunException(
                    className + " needs to be a concrete class with a constructor without arguments.");
        } catch (ReflectiveOperationException | LinkageError | IOException | InvalidPathException e) {
            throw new CannotRunException("The fixture " + className + " could not be built: " + Show.error(e));
        }
    }

    private static URL[] urls(String classPath) throws IOException {
        var urls = new ArrayList<URL>();
        for (String entry : classPath.strip().split(File.pathSeparator, -1)) {
            if (!entry.endsWith("*")) {
                urls.add(Path.of(entry).toAbsolutePath().toUri().toURL());
                continue;
            }
            try (DirectoryStream<Path> jars = Files.newDirectoryStream(
                    Path.of(entry.substring(0, entry.length() - 1)).toAbsolutePath(), "*.{jar,JAR}")) {
                for (Path jar : jars) {
                    urls.add(jar.toUri().toURL());
                }
            }
        }
        return urls.toArray(URL[]::new);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            if (SHARED.stream().anyMatch(name::startsWith) || findResource(name.replace('.', '/') + ".class") == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }

    /** The command's service providers would not fit the user's version of the service. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return name.startsWith("META-INF/services/org.slf4j") && findResource("org/slf4j/Logger.class") != null
                ? findResources(name)
                : super.getResources(name);
    }
}
