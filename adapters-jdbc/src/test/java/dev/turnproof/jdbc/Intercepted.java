package dev.turnproof.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** Puts a test's own code around every call on a data source, its connections and their statements. */
final class Intercepted {
    interface Around {
        Object call(Object target, String method, Callable<Object> proceed) throws Exception;
    }

    private Intercepted() {}

    static DataSource around(DataSource dataSource, Around around) {
        return (DataSource) wrap(DataSource.class, dataSource, around);
    }

    /** Shows the errors that the store may deal with by itself. */
    static DataSource noting(DataSource dataSource, Consumer<SQLException> onError) {
        return around(dataSource, (target, method, proceed) -> {
            try {
                return proceed.call();
            } catch (SQLException e) {
                onError.accept(e);
                throw e;
            }
        });
    }

    private static Object wrap(Class<?> type, Object target, Around around) {
        return Proxy.newProxyInstance(
                Intercepted.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, args) -> {
                    Object result = around.call(target, method.getName(), () -> {
                        try {
                            return method.invoke(target, args);
                        } catch (InvocationTargetException e) {
                            throw (Exception) e.getCause();
                        }
                    });
                    Class<?> returned = method.getReturnType();
                    return returned == Connection.class || Statement.class.isAssignableFrom(returned)
                            ? wrap(returned, result, around)
                            : result;
                });
    }
}
