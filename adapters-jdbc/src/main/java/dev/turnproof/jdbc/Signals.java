package dev.turnproof.jdbc;

import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.Watchers;

/** Wakes those who watch a run through this store. Readers on other nodes find new events by polling. */
class Signals implements AutoCloseable {
    final Watchers<Integer> watchers = new Watchers<>();

    EventLog.Watch watch(int run, Runnable wake) {
        return watchers.add(run, wake);
    }

    void send(int run) {
        watchers.wake(run);
    }

    @Override
    public void close() {}
}
