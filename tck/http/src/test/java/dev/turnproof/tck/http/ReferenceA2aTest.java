package dev.turnproof.tck.http;

import dev.turnproof.tck.http.subject.A2aAgent;
import dev.turnproof.tck.junit.GateDefaults;

@GateDefaults("effort=quick")
class ReferenceA2aTest extends A2aAgent implements A2aContract {
    ReferenceA2aTest() {
        super(ReferenceAgent.at("/"));
    }
}
