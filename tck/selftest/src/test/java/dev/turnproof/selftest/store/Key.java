package dev.turnproof.selftest.store;

/** Where a session, its logs or its artifacts are filed. */
record Key(String scope, String id) {}
