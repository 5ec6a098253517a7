package dev.turnproof.tck.http;

import dev.turnproof.tck.http.subject.ReferenceServer;

class ReferenceServerTest extends ReferenceServer implements WireContract {}
