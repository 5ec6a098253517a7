package dev.turnproof.tck.http;

import dev.turnproof.tck.http.subject.AgUiAgent;
import dev.turnproof.tck.junit.GateDefaults;

@GateDefaults("effort=quick")
class ReferenceAgUiTest extends AgUiAgent implements AgUiContract {
    ReferenceAgUiTest() {
        super(ReferenceAgent.at("/ag-ui"));
    }
}
