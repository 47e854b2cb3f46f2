package dev.canter.trainer.ver;

import dev.canter.env.Env;
import dev.canter.trainer.Training;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * One way to run the trainer.
 *
 * @param envWorkers threads of the environments' own, or -1 for a shard on each of {@code threads}
 * @param timeLimit 0 for none
 * @param saves whether the run is saved after every second update
 */
record Scenario(
        long seed,
        int rows,
        int steps,
        int threads,
        int envWorkers,
        int inferenceWorkers,
        boolean variable,
        boolean overlap,
        int timeLimit,
        boolean drops,
        boolean saves,
        String memory) {
    static final double GAMMA = 0.9;
    static final double LAMBDA = 0.8;
    static final int UPDATES = 8;

    static Scenario draw(long seed) {
        var random = new SplittableRandom(seed);
        int rows = random.nextInt(1, 8);
        return new Scenario(
                random.nextInt(1000),
                rows,
                random.nextInt(1, 9),
                random.nextInt(1, 4),
                random.nextInt(3) == 0 ? -1 : random.nextInt(1, rows + 1),
                random.nextInt(1, 5),
                random.nextInt(4) > 0,
                random.nextBoolean(),
                random.nextInt(6),
                random.nextBoolean(),
                random.nextInt(3) == 0,
                List.of("none", "gru", "lstm").get(random.nextInt(3)));
    }

    int largestShard() {
        return Math.ceilDiv(rows, envWorkers > 0 ? envWorkers : threads);
    }

    Training.Builder training(Supplier<Env> env, Path folder) {
        return VerRuns.tiny(env, folder)
                .seed(seed)
                .environments(rows)
                .rolloutSteps(steps)
                .minibatches(Math.min(3, rows * steps))
                .threads(threads)
                .updates(UPDATES)
                .learningRate(1e-2)
                .discount(GAMMA)
                .set("rl.ppo.tau", LAMBDA)
                .set("rl.ppo.normalize_rewards", false)
                .set("env.workers", envWorkers)
                .set("env.max_episode_steps", timeLimit)
                .set("env.on_error", "reset")
                .set("rl.ver.num_inference_workers", inferenceWorkers)
                .set("rl.ver.variable_experience", variable)
                .set(VerRuns.OVERLAP, overlap)
                .set("num_checkpoints", saves ? UPDATES / 2 : 1)
                .set("policy.memory", memory);
    }
}
