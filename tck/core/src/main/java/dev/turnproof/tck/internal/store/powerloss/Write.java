package dev.turnproof.tck.internal.store.powerloss;

import java.util.function.Consumer;

/** One call that may change the disk, opening and closing included. It does the same on the subject and the model. */
record Write(String words, Consumer<Client> call) {
    static final Write OPEN = new Write("open the store", Client::store);
    static final Write CLOSE = new Write("close the store", Client::close);
}
