package dev.turnproof.tck.projection.rules;

import java.util.List;

/** What reaches one new client, in order. */
record Case(String name, List<Arrival> arrivals) {}
