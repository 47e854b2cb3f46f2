package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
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
import org.jspecify.annotations.Nullable;

/**
 * An environment's factory with its parameters and options: all that is needed to build any shard of a run.
 *
 * @param firstRow the number of this rank's first row among the rows of all ranks
 * @param processes present if the shards are to be built in worker processes
 * @param origin the environment's id and its parameters without secrets, for NanGuard's dumps
 */
public record EnvSource<P extends Record>(
        EnvFactory<P> factory,
        P parameters,
        EnvOptions options,
        int firstRow,
        Optional<WorkerLauncher> processes,
        NanGuardConfig guard,
        Origin origin) {
    /** For the training of one rank, which shares its machine with {@code ranksHere - 1} others. */
    public static <P extends Record> EnvSource<P> ofTraining(
            Config config, EnvFactory<P> factory, int rank, int ranksHere) {
        if (config.env().isolation() != Isolation.PROCESS) return of(config, factory, rank, null);
        TrainerFactory trainer =
                TrainerFactory.registry().get("trainer_name", config.run().trainerName());
        int workers = trainer.environmentWorkers(config, factory);
        return of(config, factory, rank, WorkerResources.ofTraining(config, workers, ranksHere));
    }

    /** For an evaluation that is not part of a training run. */
    public static <P extends Record> EnvSource<P> ofEvaluation(Config config, EnvFactory<P> factory) {
        boolean isolated = config.env().isolation() == Isolation.PROCESS;
        return of(config, factory, 0, isolated ? WorkerResources.ofEvaluation(config) : null);
    }

    /** For rows that stay in this process, whatever {@code env.isolation} says. */
    public static <P extends Record> EnvSource<P> inThisProcess(Config config, EnvFactory<P> factory) {
        return of(config, factory, 0, null);
    }

    private static <P extends Record> EnvSource<P> of(
            Config config, EnvFactory<P> factory, int rank, @Nullable WorkerResources workerProcesses) {
        EnvConfig env = config.env();
        // The timeouts are set here, because every simulator is built from a source, and so later.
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
                Optional.ofNullable(workerProcesses).map(resources -> new WorkerLauncher(config, factory, resources)),
                config.nanGuard(),
                Origin.of(env.id(), config.envParameters(), config.run().secretKeys()));
    }

    /** The value of {@code env.id}. */
    public String id() {
        return origin.id();
    }

    /** The same environment for an evaluation, which has a seed of its own and plays whole episodes. */
    public EnvSource<P> forEvaluation(Config config) {
        long seed =
                config.eval().seed() == -1 ? config.run().seed() : config.eval().seed();
        return new EnvSource<>(factory, parameters, options.forEvaluation(seed), firstRow, processes, guard, origin);
    }

    /** The same, with NanGuard's dumps going to this run folder unless the settings name another place. */
    public EnvSource<P> inRun(Path folder) {
        return new EnvSource<>(factory, parameters, options, firstRow, processes, guard.inRun(folder), origin);
    }

    /** The environment's spec, with the time limit that the options set. Finding it may build an environment. */
    public EnvSpec spec() {
        EnvSpec declared = processes.isPresent() ? processes.get().readSpec(options.seed()) : readSpecHere();
        return options.applyTo(declared);
    }

    /**
     * Loads the simulator into this process too, as its videos are recorded here. Call it before a GPU's driver or ONNX
     * Runtime starts: those load the system's C++ library, which may be too old for the simulator.
     */
    public void loadForVideos() {
        if (processes.isPresent()) readSpecHere();
    }

    private EnvSpec readSpecHere() {
        return SimulatorWatch.call(() -> trackStart(firstRow, 1, () -> factory.spec(parameters)));
    }

    public Optional<Dataset> dataset() {
        return factory.dataset(parameters, options);
    }

    /** The shard of {@code rows} rows that starts at this rank's row {@code from}. */
    Shard shard(int from, int rows) {
        return new Shard(firstRow + from, rows, options);
    }

    /** Builds a {@link #shard} in this process, whatever {@code env.isolation} says. */
    public VectorEnv create(int from, int rows) {
        VectorEnv env = trackStart(firstRow + from, rows, () -> factory.create(parameters, shard(from, rows)));
        try {
            if (guard.enabled()) NanGuard.attach(env, guard, origin);
            return env;
        } catch (RuntimeException | Error e) {
            Failures.closeAfter(e, env);
            throw e;
        }
    }

    /** Refuses an environment that differs from what the factory was asked to build. */
    void requireMatches(VectorEnv env, EnvSpec spec, int rows) {
        if (env.spec().equals(spec) && env.rows() == rows) return;
        throw new BadInputException("environment " + factory.name() + " was asked for " + rows + " rows of " + spec
                + ", but built " + env.rows() + " of " + env.spec() + "; give every row the same spec");
    }

    /** Lets a hang in {@code build} be detected. An environment tracks its own calls, but only once it exists. */
    private static <T> T trackStart(int firstRow, int rows, Supplier<T> build) {
        CallTracker tracker = CallTracker.current();
        Call outer = tracker.enter(Call.START, firstRow, rows, 0);
        try {
            return build.get();
        } finally {
            tracker.leave(outer);
        }
    }
}
