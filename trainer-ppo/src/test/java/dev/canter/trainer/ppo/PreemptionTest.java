package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Outcome;
import dev.canter.env.Step;
import dev.canter.policy.Samples;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.learning.RolloutStorage;
import dev.canter.trainer.CountingEnv;
import dev.canter.trainer.OwnAgent;
import dev.canter.trainer.ThreadRanks;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.WalkEnv;
import dev.canter.trainer.config.DdppoConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreemptionTest {
    private static final int STEPS = 16;

    @TempDir
    private Path folder;

    /** Rank 2 of 3 takes its first step only when the other two are waiting for it to learn. */
    private List<Integer> stepsOfTheStraggler(String memory, double syncFrac, Consumer<RolloutStorage> inspector) {
        var othersFull = new Semaphore(0);
        var mayStep = new AtomicBoolean();
        List<Integer> taken = new ArrayList<>();
        ThreadRanks.results(ThreadRanks.start(
                3,
                rank -> TinyRuns.tiny(
                                () -> new CountingEnv() {
                                    @Override
                                    public void step(Action action, Step step) {
                                        if (rank == 2 && !mayStep.getAndSet(true)) othersFull.acquireUninterruptibly(2);
                                        super.step(action, step);
                                    }
                                },
                                folder)
                        .rolloutSteps(STEPS)
                        .updates(3)
                        .set("policy.memory", memory)
                        .set("policy.memory_size", 4)
                        .set("rl.ddppo.check_interval", 1)
                        .set("rl.ddppo.sync_frac", syncFrac),
                (rank, builder) -> afterEachRollout(builder, storage -> {
                    if (rank < 2) {
                        othersFull.release();
                        assertThat(storage.trajectories().steps(0)).isEqualTo(STEPS);
                    } else {
                        mayStep.set(false);
                        taken.add(storage.trajectories().steps(0));
                        inspector.accept(storage);
                    }
                })));
        return taken;
    }

    @Test
    void aStragglerEndsAtAQuarterOfItsRolloutAndOnlyRealStepsAreCounted() throws IOException {
        List<Float> countsAtTheCut = new ArrayList<>();

        List<Integer> taken = stepsOfTheStraggler("none", 0.6, storage -> {
            Samples samples = storage.experience().samples();
            int bootstrap = storage.trajectories().slot(0, 4);
            countsAtTheCut.add(samples.observations().floats(0)[bootstrap]);
            assertThat(samples.values()[bootstrap]).isFinite();
        });

        assertThat(taken).containsExactly(4, 4, 4);
        assertThat(countsAtTheCut)
                .as("after 4, 8 and 12 steps in episodes of 3")
                .containsExactly(1f, 2f, 0f);
        double perUpdate = TinyRuns.ROWS * (STEPS + STEPS + 4);
        assertThat(TinyRuns.logged(folder, "step")).containsExactly(perUpdate, 2 * perUpdate, 3 * perUpdate);
    }

    @Test
    void unequalRolloutsMakeTheUpdateOfOneProcessThatHasTheSameSteps() {
        int cut = STEPS / 4;
        var othersFull = new CountDownLatch(2);
        BiFunction<String, Supplier<Env>, Training.Builder> run =
                (name, env) -> TinyRuns.tiny(env, folder.resolve(name))
                        .rolloutSteps(STEPS)
                        .minibatches(1)
                        .learningRate(0.01)
                        .set("policy.normalize_observations", false)
                        .updates(1);

        TrainingResult three = ThreadRanks.results(ThreadRanks.start(
                        3,
                        rank -> run.apply("three", () -> new WalkEnv() {
                            @Override
                            public void step(Action action, Step step) {
                                while (rank == 2 && othersFull.getCount() > 0) LockSupport.parkNanos(1_000_000);
                                super.step(action, step);
                            }
                        }),
                        (rank, builder) -> afterEachRollout(builder, storage -> {
                            othersFull.countDown();
                            if (rank == 2) spoilSlotsAfter(cut, storage);
                        })))
                .getFirst();
        TrainingResult one = afterEachRollout(
                run.apply("one", WalkEnv::new).environments(3 * TinyRuns.ROWS),
                storage -> storage.endRollout(row -> row < 2 * TinyRuns.ROWS ? STEPS : cut));

        assertThat(three.steps()).isEqualTo(TinyRuns.ROWS * (STEPS + STEPS + cut));
        Map<String, Tensor> pooled = TinyRuns.state(three);
        assertThat(TinyRuns.state(one).entrySet())
                .filteredOn(entry -> entry.getKey().matches("policy\\..*\\.(weight|bias)"))
                .isNotEmpty()
                .allSatisfy(entry -> assertThat(pooled.get(entry.getKey()).floats())
                        .as(entry.getKey())
                        .containsExactly(entry.getValue().floats(), within(1e-5f)));
    }

    /** The action runs before the rank waits for the others. */
    private static TrainingResult afterEachRollout(Training.Builder builder, Consumer<RolloutStorage> action) {
        return OwnAgent.train(builder, setup -> new SingleAgentManager(setup, AgentParts.standard(setup)) {
            @Override
            public void train() {
                action.accept((RolloutStorage) storage());
                super.train();
            }
        });
    }

    private static void spoilSlotsAfter(int cut, RolloutStorage storage) {
        for (int row = 0; row < TinyRuns.ROWS; row++) {
            for (int step = cut; step < STEPS; step++) {
                storage.experience().record(storage.slot(row, step), Float.NaN, 1, Outcome.RUNNING);
                storage.experience().samples().values()[storage.slot(row, step + 1)] = Float.NaN;
            }
        }
    }

    @Test
    void memoryGoesOnFromTheCut() {
        List<float[]> first = new ArrayList<>();
        List<float[]> atTheCut = new ArrayList<>();

        stepsOfTheStraggler("gru", 0.6, storage -> {
            first.add(state(storage, 0));
            atTheCut.add(state(storage, 4));
        });

        assertThat(first.get(1)).containsExactly(atTheCut.get(0)).isNotEqualTo(first.get(0));
        assertThat(first.get(2)).containsExactly(atTheCut.get(1));
    }

    private static float[] state(RolloutStorage storage, int step) {
        Samples samples = storage.experience().samples();
        int from = storage.slot(0, step) * samples.stateSize();
        return Arrays.copyOfRange(samples.states(), from, from + samples.stateSize());
    }

    @Test
    void aShareOf1WaitsForAll() {
        assertThat(stepsOfTheStraggler("none", 1, _ -> {})).containsExactly(STEPS, STEPS, STEPS);
    }

    @ParameterizedTest
    @CsvSource({"0.6, 2, 2", "0.6, 3, 2", "0.6, 4, 3", "0.6, 8, 5", "0.6, 5, 3", "0.28, 25, 7", "1, 8, 8"})
    void theQuorumIsTheShareRoundedUp(double share, int ranks, int quorum) {
        assertThat(new DdppoConfig(share, 1, 1, 1, 1).quorum(ranks)).isEqualTo(quorum);
    }
}
