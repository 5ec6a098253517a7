package dev.turnproof.jdbc;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventLog;
import java.lang.System.Logger.Level;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/**
 * Also wakes readers on other nodes. A transaction with a NOTIFY holds a server-wide lock while it commits, so appends
 * send none: a background thread names all the runs that grew in the last few milliseconds in one.
 */
final class PostgresSignals extends Signals {
    private static final System.Logger LOG = System.getLogger(PostgresSignals.class.getName());
    private static final int GATHER_MILLIS = 5;
    /** PostgreSQL takes less than 8,000 bytes. */
    private static final int PAYLOAD_BYTES = 7_900;

    private final Database database;
    private final String channel;
    private final String node = UUID.randomUUID().toString();
    private final PostgresListener listener;
    private final Set<Integer> unsent = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private final ScheduledThreadPoolExecutor sender = new ScheduledThreadPoolExecutor(
            1, task -> Daemons.named("turnproof-notify", task), new ThreadPoolExecutor.DiscardPolicy());

    PostgresSignals(DataSource dataSource, Database database) {
        this.database = database;
        this.channel = database.names().prefix().toLowerCase(Locale.ROOT) + "events";
        this.listener = new PostgresListener(dataSource, channel, this::receive, watchers::wakeAll);
    }

    @Override
    EventLog.Watch watch(int run, Runnable wake) {
        EventLog.Watch watch = super.watch(run, wake);
        listener.start();
        return watch;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A lost signal is made up for by polling.
    void send(int run) {
        super.send(run);
        unsent.add(run);
        if (scheduled.compareAndSet(false, true)) {
            sender.schedule(this::flush, GATHER_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /** The payload is this node's name and then the runs, with a space before each. */
    private void flush() {
        scheduled.set(false);
        for (var runs = unsent.iterator(); runs.hasNext(); ) {
            var payload = new StringBuilder(node);
            while (runs.hasNext() && payload.length() < PAYLOAD_BYTES) {
                payload.append(' ').append(runs.next());
                runs.remove();
            }
            try {
                database.statement(sql -> sql.query(
                        "SELECT pg_notify(encode(?, 'escape'), encode(?, 'escape'))",
                        row -> true,
                        channel,
                        payload.toString()));
            } catch (StorageException e) {
                LOG.log(Level.DEBUG, "could not signal other nodes, which will poll", e);
            }
        }
    }

    private void receive(String payload) {
        if (!payload.startsWith(node)) {
            String[] words = payload.split(" ");
            for (int i = 1; i < words.length; i++) {
                watchers.wake(Integer.valueOf(words[i]));
            }
        }
    }

    /** Waits briefly for the last signal to go out, because the pool is likely to be closed next. */
    @Override
    public void close() {
        sender.shutdown();
        try {
            listener.stop();
            sender.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
