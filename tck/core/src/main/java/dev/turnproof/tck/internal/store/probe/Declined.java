package dev.turnproof.tck.internal.store.probe;

/** The store refused a write outside its declared limits, as it may. The steps that build on it are left out. */
final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
