package dev.turnproof.api.id;

/** Whose data this is: a tenant, account or user. Take it from trusted identity, never from a request's content. */
public record Scope(String id) {
    public Scope {
        Ids.require("scope", id);
    }
}
