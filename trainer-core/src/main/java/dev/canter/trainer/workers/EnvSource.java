package dev.canter.trainer.workers;

import dev.canter.common.internal.CallTracker;
import dev.canter.common.internal.CallTracker.Call;
import dev.canter.common.internal.Failures;
import dev.canter.env.Dataset;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.guard.NanGuard;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.guard.Origin;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.EnvConfig;
import dev.canter.trainer.config.Isolation;
import dev.canter.trainer.spi.TrainerFactory;
import dev.canter.trainer.watch.SimulatorWatch;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A factory with its parameters and options: all that is needed to build any shard of a run.
 *
 * @param firstRow the number, among the rows of all ranks, of the first of this one
 * @param processes how to start worker processes, if shards are built there and never in this one
 * @param origin what the settings call the factory, and the parameters without their secrets
 */
public record EnvSource<P extends Record>(
        EnvFactory<P> factory,
        P parameters,
        EnvOptions options,
        int firstRow,
        Optional<WorkerLauncher> processes,
        NanGuardConfig guard,
        Origin origin) {
    /** For a rank that is one of {@code ranksHere} on its machine. */
    public static <P extends Record> EnvSource<P> ofTraining(
            Config config, EnvFactory<P> factory, int rank, int ranksHere) {
        return of(config, factory, rank, processes(config, factory, () -> {
            TrainerFactory trainer =
                    TrainerFactory.registry().get("trainer_name", config.run().trainerName());
            return WorkerResources.ofTraining(config, trainer.environmentWorkers(config, factory), ranksHere);
        }));
    }

    /** For an evaluation outside a training. */
    public static <P extends Record> EnvSource<P> ofEvaluation(Config config, EnvFactory<P> factory) {
        return of(config, factory, 0, processes(config, factory, () -> WorkerResources.ofEvaluation(config)));
    }

    private static Optional<WorkerLauncher> processes(
            Config config, EnvFactory<?> factory, Supplier<WorkerResources> budget) {
        return config.env().isolation() == Isolation.PROCESS
                ? Optional.of(WorkerLauncher.of(config, budget.get(), WorkerMain.class, EnvCatalog.portableId(factory)))
                : Optional.empty();
    }

    /** For rows that stay in this process, whatever {@code env.isolation} says. */
    public static <P extends Record> EnvSource<P> here(Config config, EnvFactory<P> factory) {
        return of(config, factory, 0, Optional.empty());
    }

    private static <P extends Record> EnvSource<P> of(
            Config config, EnvFactory<P> factory, int rank, Optional<WorkerLauncher> processes) {
        EnvConfig env = config.env();
        // Here the settings are first known, and no simulator has been built yet.
        SimulatorWatch.setTimeouts(env);
        var options = new EnvOptions(
                config.run().seed(),
                env.onError(),
                env.maxEpisodeSteps(),
                env.isFiniteHorizon(),
                env.staggerStarts(),
                env.cpuIds(),
                config.run().numEnvironments(),
                false);

        return new EnvSource<>(
                factory,
                factory.parameterType().cast(config.envParameters()),
                options,
                rank * config.run().numEnvironments(),
                processes,
                config.nanGuard(),
                Origin.of(env.id(), config.envParameters(), config.run().secretKeys()));
    }

    /** What the settings call the factory. */
    public String id() {
        return origin.id();
    }

    public EnvSource<P> with(EnvOptions other) {
        return new EnvSource<>(factory, parameters, other, firstRow, processes, guard, origin);
    }

    /** With NanGuard's dumps going to this run's folder, unless the settings name another. */
    public EnvSource<P> inRun(Path folder) {
        return new EnvSource<>(factory, parameters, options, firstRow, processes, guard.inRun(folder), origin);
    }

    /** The spec with the time limit that is in force. */
    public EnvSpec spec() {
        return options.applyTo(
                processes.map(plan -> SpecProbe.ask(plan, options)).orElseGet(this::specHere));
    }

    private EnvSpec specHere() {
        return SimulatorWatch.call(() -> building(firstRow, 1, () -> factory.spec(parameters)));
    }

    public Optional<Dataset> dataset() {
        return factory.dataset(parameters, options);
    }

    /** An environment tracks its own calls, but only once it exists. */
    private static <T> T building(int firstRow, int rows, Supplier<T> build) {
        CallTracker tracker = CallTracker.current();
        Call outer = tracker.enter(Call.START, firstRow, rows, 0);
        try {
            return build.get();
        } finally {
            tracker.leave(outer);
        }
    }

    /** So many rows, from one of this rank's on. */
    Shard shard(int from, int rows) {
        return new Shard(firstRow + from, rows, options);
    }

    /** Builds rows in this process, whatever the isolation. */
    public VectorEnv create(int from, int rows) {
        VectorEnv env = building(firstRow + from, rows, () -> factory.create(parameters, shard(from, rows)));
        try {
            if (guard.enabled()) NanGuard.attach(env, guard, origin);
            return env;
        } catch (RuntimeException | Error e) {
            Failures.closeAfter(e, env);
            throw e;
        }
    }
}
