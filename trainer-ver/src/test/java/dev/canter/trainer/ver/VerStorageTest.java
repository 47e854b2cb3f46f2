package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.SingleAgentManager;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerStorageTest {
    /** For two rows and rollouts of three steps. */
    private static VerStorage storage(Path folder, boolean overlap) {
        var storage = new AtomicReference<VerStorage>();
        CustomVerAgent.train(
                VerRuns.tiny(NumberedEnv::new, folder)
                        .environments(2)
                        .set("env.workers", 2)
                        .rolloutSteps(3)
                        .updates(1)
                        .set(VerRuns.OVERLAP, overlap),
                setup -> {
                    storage.set((VerStorage) setup.newStorage());
                    return new SingleAgentManager(setup, AgentParts.standard(setup));
                });
        return storage.get();
    }

    private static void advance(VerStorage storage, int row, int steps) {
        for (int step = 0; step < steps; step++) storage.advance(row, 1);
    }

    @Test
    void aRowWithMoreThanItsShareCountsLessAndNoRowCountsMore(@TempDir Path folder) {
        VerStorage storage = storage(folder, false);
        advance(storage, 0, 5);
        advance(storage, 1, 1);

        assertThat(storage.closeRollout()).isEqualTo(6);

        float[] weights = storage.experience().weights();
        assertThat(weights[storage.trajectories().slot(0, 4)])
                .as("4 slots of 6")
                .isEqualTo(2f / 3);
        assertThat(weights[storage.trajectories().slot(1, 0)])
                .as("4 slots of 2")
                .isEqualTo(1);
        assertThat(RolloutMetrics.of(storage, 6, 0))
                .containsEntry("ver_is_coeffs_min", 2.0 / 3)
                .containsEntry("ver_is_coeffs_max", 2.0)
                .containsEntry("env_share_max", 5.0 / 6);
    }

    @Test
    void thePoolHoldsTwoOverfullRolloutsOfOneRowAndGivesNoSlotOutTwice(@TempDir Path folder) {
        VerStorage storage = storage(folder, true);
        advance(storage, 0, 7);
        for (int rollout = 1; rollout < 5; rollout++) {
            storage.closeRollout();
            List<Integer> inUse = new ArrayList<>(List.of(storage.spareSlot(0), storage.spareSlot(1)));
            for (int row = 0; row < 2; row++) {
                for (int step = 0; step <= storage.trajectories().steps(row); step++) {
                    inUse.add(storage.trajectories().slot(row, step));
                }
                inUse.add(storage.newestSlot(row));
            }
            for (int step = 0; step < 7; step++) {
                advance(storage, rollout % 2, 1);
                inUse.add(storage.newestSlot(rollout % 2));
            }
            assertThat(inUse).hasSize(20).doesNotHaveDuplicates();
            storage.release();
        }
    }
}
