package dev.canter.env;

import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallbackUnwindingTest {
    private final AtomicInteger cleanUps = new AtomicInteger();

    @Test
    void theThreadEndsWithItsFinallyBlocksRunOnResetTimeLimitAndClose() {
        ScriptedCallbackEnv simulator =
                new ScriptedCallbackEnv(ScriptedCallbackEnv.SPEC.withTimeLimit(2), (episode, agent) -> {
                    try {
                        ScriptedCallbackEnv.forever(agent);
                    } catch (Exception e) {
                        agent.act(-1);
                    } finally {
                        cleanUps.incrementAndGet();
                    }
                });
        VectorEnv env = simulator.lifted();
        env.initialize();

        env.reset();
        assertThat(cleanUps).hasValue(1);
        assertThat(simulator.threads).map(Thread::isAlive).containsExactly(false, true);

        EnvState state = Traces.repeat(env, 2);
        assertThat(state.outcome(0)).isEqualTo(Outcome.TRUNCATED);
        assertThat(state.finalObservations().floats(0)).containsExactly(2);
        assertThat(cleanUps).hasValue(2);

        Thread.currentThread().interrupt();
        env.close();
        assertThat(Thread.interrupted()).as("the caller's interrupt is kept").isTrue();
        assertThat(cleanUps).hasValue(3);
        assertThat(simulator.threads).hasSize(3).noneMatch(Thread::isAlive);
        assertThat(simulator.releases).isEqualTo(1);
    }

    @Test
    void aFrameworkMayWrapTheSignal() {
        ScriptedCallbackEnv simulator = new ScriptedCallbackEnv(ScriptedCallbackEnv.SPEC, (episode, agent) -> {
            try {
                ScriptedCallbackEnv.forever(agent);
            } catch (Throwable e) {
                throw new IllegalStateException("an event failed", e);
            }
        });
        try (VectorEnv env = simulator.lifted()) {
            step(env);
            assertThat(env.reset().observations().floats(0)).containsExactly(0);
        }
        assertThat(simulator.threads).hasSize(2).noneMatch(Thread::isAlive);
    }

    @ParameterizedTest
    @ValueSource(longs = {10, Long.MAX_VALUE})
    void aLoopThatSwallowsEverythingIsReported(long turns) {
        ScriptedCallbackEnv simulator = new ScriptedCallbackEnv(ScriptedCallbackEnv.SPEC, (episode, agent) -> {
            for (long turn = 0; turn < turns; turn++) {
                try {
                    agent.act(0);
                } catch (Throwable e) {
                    agent.reward(-1);
                }
            }
            cleanUps.incrementAndGet();
        });
        VectorEnv env = simulator.lifted();
        step(env);

        assertThatThrownBy(env::close).isInstanceOf(EnvException.class).hasMessageContaining("rethrow it");
        assertThat(cleanUps).hasValue(turns == 10 ? 1 : 0);
        assertThat(simulator.releases).isEqualTo(1);
    }

    @Test
    void aLoopThatBlocksInsteadOfEndingIsReportedAndInterrupted() throws InterruptedException {
        ScriptedCallbackEnv simulator =
                new ScriptedCallbackEnv(ScriptedCallbackEnv.SPEC, Duration.ofMillis(50), (episode, agent) -> {
                    try {
                        ScriptedCallbackEnv.forever(agent);
                    } finally {
                        new CountDownLatch(1).await();
                    }
                });
        VectorEnv env = simulator.lifted();
        step(env);

        assertThatThrownBy(env::close).isInstanceOf(EnvException.class).hasMessageContaining("still running 50 ms");
        simulator.threads.get(0).join(60_000);
        assertThat(simulator.threads.get(0).isAlive()).isFalse();
    }

    @Test
    void theSimulatorsOwnExceptionComesFirstAndAResetRecovers() {
        IOException own = new IOException("the map is missing");
        try (VectorEnv env = ScriptedCallbackEnv.vector((episode, agent) -> {
            if (agent.act(0).discrete() == 1) throw own;
        })) {
            assertThatThrownBy(() -> step(env, 1))
                    .isInstanceOf(EnvException.class)
                    .hasMessage("the map is missing [IOException] (environment 0, step 0, step())")
                    .cause()
                    .isSameAs(own);

            env.reset();
            assertThat(step(env, 0).outcome(0)).isEqualTo(Outcome.TERMINATED);
        }
    }

    @Test
    void aFailureToCleanUpIsNotLost() {
        VectorEnv env = ScriptedCallbackEnv.vector((episode, agent) -> {
            try (AutoCloseable unused = () -> {
                throw new IOException("the log is full");
            }) {
                ScriptedCallbackEnv.forever(agent);
            }
        });
        step(env);

        assertThatThrownBy(env::close).hasMessageStartingWith("the log is full");
    }
}
