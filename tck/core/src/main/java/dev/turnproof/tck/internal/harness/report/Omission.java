package dev.turnproof.tck.internal.harness.report;

/**
 * A part of a family's promise that was not tried.
 *
 * @param part a clause, such as "the subject was never killed"
 * @param remedy how to get it tried, as a sentence without its full stop
 */
record Omission(String part, String remedy) {
    static final Omission BACKEND = new Omission(
            "its data is not in the storage directory, and the backend that holds it was never killed",
            "Give the options stop-backend and start-backend, or the fixture's hooks for them");

    @Override
    public String toString() {
        return Character.toUpperCase(part.charAt(0)) + part.substring(1) + ". " + remedy + ".";
    }
}
