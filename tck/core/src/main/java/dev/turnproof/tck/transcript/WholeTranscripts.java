package dev.turnproof.tck.transcript;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** A store that loads, replaces and deletes a list of its own messages by id. */
public class WholeTranscripts<M> implements Transcripts {
    private final Function<String, List<M>> load;
    private final BiConsumer<String, List<M>> save;
    private final Consumer<String> delete;
    private final MessageCodec<M> codec;
    private final AutoCloseable store;

    public WholeTranscripts(
            Function<String, List<M>> load,
            BiConsumer<String, List<M>> save,
            Consumer<String> delete,
            MessageCodec<M> codec,
            AutoCloseable store) {
        this.load = load;
        this.save = save;
        this.delete = delete;
        this.codec = codec;
        this.store = store;
    }

    @Override
    public List<Entry> load(Key key) {
        return codec.readAll(load.apply(key.id()));
    }

    @Override
    public void save(Key key, List<Entry> entries) {
        save.accept(key.id(), codec.writeAll(entries));
    }

    @Override
    public void delete(Key key) {
        delete.accept(key.id());
    }

    @Override
    public void loadAndSpoil(Key key) {
        Spoil.all(load.apply(key.id()));
    }

    @Override
    public void saveAndSpoil(Key key, List<Entry> entries) {
        List<M> given = codec.writeAll(entries);
        save.accept(key.id(), given);
        Spoil.all(given);
    }

    @Override
    public void close() throws Exception {
        store.close();
    }
}
