package dev.turnproof.jdbc;

/** The store's threads never keep an application from exiting. */
final class Daemons {
    private Daemons() {}

    static Thread named(String name, Runnable task) {
        var thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
