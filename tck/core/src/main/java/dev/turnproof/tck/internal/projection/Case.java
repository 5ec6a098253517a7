package dev.turnproof.tck.internal.projection;

import java.util.List;

/** What reaches one new client, in order. */
record Case(String name, List<Arrival> arrivals) {}
