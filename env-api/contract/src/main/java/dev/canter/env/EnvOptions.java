package dev.canter.env;

import dev.canter.common.BadInputException;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.common.validation.Problems;
import dev.canter.env.space.EnvSpec;
import java.security.SecureRandom;
import java.util.List;

/**
 * The settings that apply to every environment.
 *
 * @param seed 0 or more; -1 draws one from the system, which {@link #seed()} then gives so that the run can be repeated
 * @param maxEpisodeSteps the time limit; -1 keeps the environment's own, and 0 removes it
 * @param finiteHorizon whether the time limit is part of the task, so that it terminates rather than truncates
 * @param staggerStarts whether first episodes start at a random count, so that rows do not all time out together
 * @param cpuIds the CPUs, if any, that the process is pinned to from the environment's first use until it closes
 * @param rowsPerRank the rows of all shards of a rank, for dividing scenes or data among them; 0 if unknown
 * @param evaluation whether the rows evaluate a policy, and so should play held-out episodes
 */
public record EnvOptions(
        long seed,
        ErrorPolicy onError,
        int maxEpisodeSteps,
        boolean finiteHorizon,
        boolean staggerStarts,
        List<Integer> cpuIds,
        int rowsPerRank,
        boolean evaluation) {

    public EnvOptions {
        new Problems()
                .require(seed >= -1, "seed", seed, "0 or more, or -1 to draw one")
                .require(
                        maxEpisodeSteps >= -1,
                        "env.max_episode_steps",
                        maxEpisodeSteps,
                        "a number of steps, 0 for no limit, or -1 for the environment's own")
                .atLeast("the rows of a rank", rowsPerRank, 0)
                .throwIfAny();
        cpuIds = List.copyOf(cpuIds);
        CpuConfinement.requireWellFormed(cpuIds);
        if (seed == -1) seed = new SecureRandom().nextLong() >>> 1;
    }

    /** Stops on errors, keeps the environment's own time limit and does not stagger. */
    public EnvOptions(long seed) {
        this(seed, ErrorPolicy.STOP, -1, false, false, List.of(), 0, false);
    }

    public EnvOptions withOnError(ErrorPolicy policy) {
        return new EnvOptions(
                seed, policy, maxEpisodeSteps, finiteHorizon, staggerStarts, cpuIds, rowsPerRank, evaluation);
    }

    public EnvOptions withMaxEpisodeSteps(int steps) {
        return new EnvOptions(seed, onError, steps, finiteHorizon, staggerStarts, cpuIds, rowsPerRank, evaluation);
    }

    public EnvOptions withFiniteHorizon(boolean finite) {
        return new EnvOptions(seed, onError, maxEpisodeSteps, finite, staggerStarts, cpuIds, rowsPerRank, evaluation);
    }

    public EnvOptions withStaggerStarts(boolean stagger) {
        return new EnvOptions(seed, onError, maxEpisodeSteps, finiteHorizon, stagger, cpuIds, rowsPerRank, evaluation);
    }

    public EnvOptions withCpuIds(List<Integer> ids) {
        Problems.check(!ids.isEmpty(), "env.cpu_ids", ids, "at least one CPU");
        return new EnvOptions(
                seed, onError, maxEpisodeSteps, finiteHorizon, staggerStarts, ids, rowsPerRank, evaluation);
    }

    public EnvOptions withRowsPerRank(int rows) {
        return new EnvOptions(seed, onError, maxEpisodeSteps, finiteHorizon, staggerStarts, cpuIds, rows, evaluation);
    }

    /** The options for evaluating a policy: another seed, and no staggered starts. */
    public EnvOptions forEvaluation(long otherSeed) {
        return new EnvOptions(otherSeed, onError, maxEpisodeSteps, finiteHorizon, false, cpuIds, rowsPerRank, true);
    }

    /** The size of a simulator's thread pool: {@code asked}, or for -1 the number of CPUs that it may use. */
    public int workers(int asked) {
        if (asked != -1) return asked;
        return cpuIds.isEmpty() ? Runtime.getRuntime().availableProcessors() : cpuIds.size();
    }

    /** The spec with the time limit that is in force. */
    public EnvSpec applyTo(EnvSpec declared) {
        EnvSpec spec = maxEpisodeSteps == -1 ? declared : declared.withTimeLimit(maxEpisodeSteps);
        if (staggerStarts && spec.maxEpisodeSteps() <= 1) {
            throw new BadInputException("env.stagger_starts = true, but it needs a time limit above 1 step and "
                    + (spec.maxEpisodeSteps() == 0 ? "there is none" : "the limit is 1")
                    + "; set env.max_episode_steps, or turn it off");
        }
        return spec;
    }
}
