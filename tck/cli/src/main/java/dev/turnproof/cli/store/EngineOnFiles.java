package dev.turnproof.cli.store;

import dev.turnproof.tck.runtime.reference.EngineFixture;

/** The reference engine on the file store: the subject of a check that names none. */
public final class EngineOnFiles extends FileFixture implements EngineFixture {}
