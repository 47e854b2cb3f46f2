package dev.canter.env.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.canter.env.space.Actions;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackendTest {
    private final PuckEngine puck = new PuckEngine();
    private final SimBackend backend = SimBackend.of(puck, 3, 1);
    private final double[] qvel = backend.view(Field.QVEL);
    private final double[] still = new double[3];

    @BeforeEach
    void materialize() {
        backend.materialize();
    }

    @Test
    void aCommitThatFailsHalfwayFaultsTheBackendUntilItsRowsHaveNewStates() {
        puck.onReset = row -> {
            if (row == 2) throw new IllegalStateException("out of contacts");
        };
        assertThatThrownBy(() -> reset(1, 2)).hasMessage("out of contacts");
        puck.onReset = row -> {};

        assertThatThrownBy(() -> backend.step(still, 1))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("faulted");
        reset(2);
        assertThatThrownBy(backend::snapshot).hasMessageContaining("from row 1");
        reset(1);
        assertThat(backend.step(still, 1)).isEmpty();
    }

    @Test
    void aSubstepControlThatFailsFaultsTheBackendOnlyOnceItHasMoved() {
        backend.stageWrench(0, PuckEngine.BODY, new double[] {8, 0, 0, 0, 0, 0});
        backend.setSubstepControl((substep, controls, wrenches) -> controls[1] = Double.NaN);
        assertThatThrownBy(() -> backend.step(still, 2)).hasMessageContaining("NaN in row 1");
        backend.setSubstepControl(null);
        backend.step(still, 1);
        assertThat(qvel[0]).isEqualTo(1);

        backend.setSubstepControl((substep, controls, wrenches) -> {
            if (substep == 1) backend.clearStagedWrenches();
        });
        assertThatThrownBy(() -> backend.step(still, 2)).hasMessageContaining("must not call the backend");
        assertThatThrownBy(() -> backend.step(still, 2)).hasMessageContaining("faulted");
    }

    @Test
    void aSubstepsWrenchAddsToTheStagedOneForThatSubstepOnly() {
        backend.stageWrench(0, PuckEngine.BODY, new double[] {8, 0, 0, 0, 0, 0});
        backend.setSubstepControl(
                (substep, controls, wrenches) -> wrenches[6 * PuckEngine.BODY] += substep == 0 ? 80 : 0);

        backend.step(still, 3);

        assertThat(qvel[0]).isEqualTo(3 + 10);
    }

    @Test
    void aKickTurnsTheSpinIntoTheBodysFrameAndLeavesOtherRows() {
        double half = Math.sqrt(0.5);
        backend.setState(new int[] {1}, new double[] {0, 0, 0, half, 0, 0, half}, new double[6]);

        backend.kick(1, new double[] {1, 2, 3, 4, 0, 0});

        assertThat(qvel)
                .containsExactly(new double[] {0, 0, 0, 0, 0, 0, 1, 2, 3, 0, -4, 0, 0, 0, 0, 0, 0, 0}, within(1e-12));
    }

    @Test
    void aMaskSelectsRowsOfFullHeightArrays() {
        double[] speeds = new double[18];
        Arrays.fill(speeds, 5);

        backend.setState(
                new boolean[] {false, false, true}, backend.view(Field.QPOS).clone(), speeds);

        assertThat(new double[] {qvel[0], qvel[6], qvel[12]}).containsExactly(0, 0, 5);
    }

    @Test
    void readingAParameterDoesNotBringItIntoUse() {
        assertThat(backend.parameter(PhysicsParameter.BODY_MASS, 2)).containsExactly(0, 1, 0);
        assertThat(puck.data().parameter(PhysicsParameter.BODY_MASS)).isEmpty();
    }

    @Test
    void aDivergedRowStandsStillUntilItIsReset() {
        backend.step(new double[] {0, 1e9, 0}, 1);
        backend.step(still, 1);

        assertThat(backend.divergence(1)).isEqualTo("the puck flew off");
        assertThat(backend.view(Field.TIME)).containsExactly(2 * PuckEngine.DT, PuckEngine.DT, 2 * PuckEngine.DT);
        reset(1);
        assertThat(backend.divergence(1)).isNull();
    }

    @Test
    void anEngineThatDeclaresWhatItsModelLacksIsRefusedAndClosed() {
        PuckEngine boastful = new PuckEngine() {
            @Override
            public Capabilities capabilities() {
                return new Capabilities(
                        super.capabilities().features(),
                        super.capabilities().fields(),
                        Set.of(PhysicsParameter.GRAVITY));
            }
        };

        assertThatThrownBy(() -> SimBackend.of(boastful, 1, 1))
                .hasMessageContaining("GRAVITY, so its model needs 3 defaults");
        assertThat(boastful.closings).isOne();
    }

    @Test
    void stepsKicksForcesMocapWritesAndResetsAllocateNothing() {
        PuckEnv env = PuckEnv.on(SimBackend.of(new PuckEngine(), 4, 1));
        SimBackend busy = env.backend();
        busy.setSubstepControl((substep, controls, wrenches) -> controls[0] *= 0.5);
        var actions = new Actions(env.spec().actions(), 4);
        double[] six = {0.1, 0, 0, 0, 0, 0.1};
        double[] pose = {1, 2, 3, 1, 0, 0, 0};
        int[] rows = {2};
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        // Loading and compiling code allocates now and then; an allocation in the loop shows in every round.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int step = 0; step < 500; step++) {
                env.step(actions);
                busy.kick(1, six);
                busy.stageWrench(0, PuckEngine.BODY, six);
                busy.setMocap(PuckEngine.MARKER, rows, pose);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }

    private void reset(int... rows) {
        var batch = new ResetBatch(backend.model(), 3);
        for (int row : rows) batch.add(row);
        backend.setState(batch);
    }
}
