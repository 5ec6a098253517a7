package dev.turnproof.tck.internal.harness.junit;

import org.junit.jupiter.api.DisplayNameGeneration;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What every interface of rules extends. The test class that implements one is also the fixture. */
@ExtendWith(TurnproofExtension.class)
@DisplayNameGeneration(RuleNames.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(RunningOrder.class)
@Execution(ExecutionMode.SAME_THREAD)
public interface Contract {}
