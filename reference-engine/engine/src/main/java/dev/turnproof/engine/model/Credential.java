package dev.turnproof.engine.model;

/** A provider's API key. It never prints itself. */
public record Credential(String secret) {
    @Override
    public String toString() {
        return "Credential[hidden]";
    }
}
