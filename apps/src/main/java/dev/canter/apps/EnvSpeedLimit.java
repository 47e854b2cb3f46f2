package dev.canter.apps;

import dev.canter.common.internal.Failures;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.run.Installation;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/**
 * Measures the speed that no trainer can exceed, for {@code canter bench stragglers}. It steps each environment on a
 * thread of its own, with no policy and without waiting for the others.
 */
final class EnvSpeedLimit {
    private EnvSpeedLimit() {}

    static double stepsPerSecond(Config config, double seconds) {
        EnvFactory<?> factory =
                Installation.environments().get("env.id", config.env().id());
        try (ExecutorService threads =
                Executors.newThreadPerTaskExecutor(Thread.ofPlatform().factory())) {
            List<CompletableFuture<Double>> speeds = IntStream.range(
                            0, config.run().numEnvironments())
                    .mapToObj(row -> CompletableFuture.supplyAsync(
                            () -> stepsPerSecondOfRow(factory, config, row, seconds), threads))
                    .toList();
            return speeds.stream().mapToDouble(CompletableFuture::join).sum();
        } catch (CompletionException e) {
            throw Failures.unchecked(Objects.requireNonNull(e.getCause()));
        }
    }

    private static <P extends Record> double stepsPerSecondOfRow(
            EnvFactory<P> factory, Config config, int row, double seconds) {
        EnvOptions options = new EnvOptions(config.run().seed())
                .withOnError(config.env().onError())
                .withMaxEpisodeSteps(config.env().maxEpisodeSteps());
        P parameters = config.section(factory.parameterType());
        try (VectorEnv env = factory.create(parameters, new Shard(row, 1, options))) {
            Actions actions = new Actions(env.spec().actions(), 1);
            env.initialize();
            long start = System.nanoTime();
            double elapsed;
            do {
                env.step(actions);
                elapsed = (System.nanoTime() - start) / 1e9;
            } while (elapsed < seconds);
            return env.stepCounter() / elapsed;
        }
    }
}
