package dev.canter.env.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CompletionTrackerTest {
    private final PuckEngine puck = new PuckEngine();
    private final SimBackend async = SimBackend.asynchronous(SimBackend.of(puck, 2, 1));

    private record Token(int contractVersion, long sequence, String producerId) implements Completion {
        @Override
        public void waitBeforeRead() {}
    }

    @AfterEach
    void close() {
        async.close();
    }

    @Test
    void aStepReturnsBeforeThePhysicsHasRunAndKeepsItsOwnControls() {
        var release = new Semaphore(0);
        puck.onStep = row -> release.acquireUninterruptibly();
        double[] qvel = async.view(Field.QVEL);
        async.materialize();
        double[] controls = {8, 16};

        Completion token = async.step(controls, 1).orElseThrow();
        controls[1] = 0;
        double early = qvel[6];
        release.release(2);
        token.waitBeforeRead();

        assertThat(early).isZero();
        assertThat(qvel[6]).isEqualTo(2);
    }

    @Test
    void aFailureThatNobodyWaitedForIsThrownByTheNextCallAndByItsToken() {
        async.materialize();
        puck.onStep = row -> {
            throw new IllegalStateException("solver");
        };

        Completion token = async.step(new double[2], 1).orElseThrow();

        assertThatThrownBy(async::snapshot).hasMessage("solver");
        assertThatThrownBy(token::waitBeforeRead).hasMessage("solver");
    }

    @Test
    void badControlsAreRefusedAtOnceAndACallbackCannotWaitForItself() {
        async.materialize();
        assertThatThrownBy(() -> async.step(new double[] {0, Double.NaN}, 1)).hasMessageContaining("NaN in row 1");

        async.setSubstepControl((substep, controls, wrenches) -> async.clearStagedWrenches());

        assertThatThrownBy(async.step(new double[2], 1).orElseThrow()::waitBeforeRead)
                .hasMessageContaining("must not call the backend");
    }

    @Test
    void anEnvironmentShowsATokenOnlyFromASuccessfulStepToTheNextBackendCall() {
        PuckEnv env = PuckEnv.on(async);
        List<Optional<Completion>> seenByTheEngine = new ArrayList<>();
        puck.onStep = row -> seenByTheEngine.add(env.completion());
        assertThat(env.producesCompletions()).isTrue();

        env.push(1, 1);
        env.push(1, 1);
        assertThatThrownBy(() -> env.push(PuckEnv.BAD_CONTROL, 1)).hasMessageContaining("control");
        assertThat(env.completion().map(Completion::sequence)).contains(1L);
        assertThat(seenByTheEngine).hasSize(4).allMatch(Optional::isEmpty);
        env.reset(0);
        assertThat(env.completion()).isEmpty();

        env.setEpisodeSteps(49, 0);
        env.push(1, 1);
        assertThat(env.completion().map(Completion::sequence)).contains(2L);

        env.setEpisodeSteps(49, 0);
        env.resetsBadly = true;
        assertThatThrownBy(() -> env.push(1, 1)).hasMessageContaining("after a reset");
        assertThat(env.completion()).isEmpty();
    }

    @Test
    void waitingCountsAsPhysics() {
        puck.onStep = row -> {
            for (long end = System.nanoTime() + 2_000_000; System.nanoTime() < end; ) LockSupport.parkNanos(500_000);
        };
        PuckEnv env = PuckEnv.on(async);

        env.push(1, 1);

        Map<String, Double> timings = env.timings().asMap();
        assertThat(timings.get("backend_physics_ms")).isBetween(4.0, timings.get("step_core_ms"));
    }

    @Test
    void missingUndeclaredForeignAndStaleTokensAreErrors() {
        assertThatThrownBy(() -> stepTwice(true, null)).hasMessageContaining("returned none");
        assertThatThrownBy(() -> stepTwice(false, new Token(3, 0, "puck"))).hasMessageContaining("does not declare");
        assertThatThrownBy(() -> stepTwice(true, new Token(3, 0, "other"))).hasMessageContaining("\"other\"");
        assertThatThrownBy(() -> stepTwice(true, new Token(2, 0, "puck"))).hasMessageContaining("version 2");
        assertThatThrownBy(() -> stepTwice(true, new Token(3, 0, "puck"))).hasMessageContaining("at least 1 was due");
    }

    private static void stepTwice(boolean declared, @Nullable Completion token) {
        PuckEnv env = PuckEnv.on(new ForwardingBackend(SimBackend.of(new PuckEngine(), 1, 1)) {
            @Override
            public Capabilities capabilities() {
                return declared ? super.capabilities().with(Capability.COMPLETION_TOKENS) : super.capabilities();
            }

            @Override
            public Optional<Completion> step(double[] controls, int substeps) {
                return Optional.ofNullable(token);
            }
        });
        env.push(0);
        env.push(0);
    }
}
