package dev.canter.backends.classic;

import dev.canter.backends.BuiltInFactory;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.EnvSpec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/**
 * A {@link CartPole} that sleeps in each step and reset, to benchmark trainers on environments of uneven speed. A
 * step's sleep is log-normal, with a median that depends on the row. Only the time limit ends an episode.
 */
public final class Straggler implements Env, Saveable {
    /** The {@code env.*} settings of this task. */
    public record Parameters(
            @Setting(value = "1", doc = "Multiplies every sleep; 0 removes them.")
            double sleepScale,

            @Setting(value = "-1", doc = "The first row, counted over all ranks, that is slower still; -1 is none.")
            int slowFromRow,

            @Setting(value = "3", doc = "Multiplies the sleeps from that row on.")
            double slowFactor) {
        public Parameters {
            new Problems()
                    .require(sleepScale >= 0 && sleepScale <= 1000, "env.sleep_scale", sleepScale, "from 0 to 1000")
                    .atLeast("env.slow_from_row", slowFromRow, -1)
                    .require(slowFactor >= 1 && slowFactor <= 1000, "env.slow_factor", slowFactor, "from 1 to 1000")
                    .throwIfAny();
        }

        /** The nanoseconds that a row really sleeps for each nominal millisecond. */
        double nanosPerMilli(int row) {
            return 1e6 * sleepScale * (slowFromRow >= 0 && row >= slowFromRow ? slowFactor : 1);
        }
    }

    /** Provides {@code stragglers}. */
    public static final class Factory extends BuiltInFactory<Parameters> {
        public Factory() {
            super("stragglers", "CartPoles that sleep for uneven times, for benchmarks.", Parameters.class);
        }

        @Override
        public boolean isFast() {
            return false;
        }

        @Override
        public VectorEnv create(Parameters parameters, Shard shard) {
            return VectorEnv.of(() -> new Straggler(parameters, Straggler::sleep), shard);
        }
    }

    private static final int EPISODE_STEPS = 200;
    private static final double[] MEDIAN_MILLIS = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 10};
    private static final double SIGMA = 0.5;
    private static final double RESET_MILLIS = 20;

    private final CartPole cartPole = new CartPole(false);
    private final Parameters parameters;
    private final LongConsumer sleeper;
    private double nanosPerMilli;
    private double medianMillis;

    Straggler(Parameters parameters, LongConsumer sleeper) {
        this.parameters = parameters;
        this.sleeper = sleeper;
    }

    @Override
    public EnvSpec spec() {
        return cartPole.spec().withTimeLimit(EPISODE_STEPS);
    }

    @Override
    public void reset(Episode episode) {
        nanosPerMilli = parameters.nanosPerMilli(episode.row());
        medianMillis = MEDIAN_MILLIS[episode.row() % MEDIAN_MILLIS.length];
        cartPole.reset(episode);
        sleeper.accept(Math.round(RESET_MILLIS * nanosPerMilli));
    }

    @Override
    public void step(Action action, Step step) {
        cartPole.integrate(action);
        step.reward(cartPole.hasFailed() ? 0 : 1);
        double millis = medianMillis * Math.exp(SIGMA * step.random().nextGaussian());
        sleeper.accept(Math.round(millis * nanosPerMilli));
    }

    /** Only parks. Spinning would be more exact, but would take CPU time from the trainer that is being measured. */
    private static void sleep(long nanos) {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; left > 0 && !Thread.currentThread().isInterrupted(); left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    @Override
    public void observe(Observation out) {
        cartPole.observe(out);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        cartPole.save(out);
    }

    @Override
    public void load(DataInput in) throws IOException {
        cartPole.load(in);
    }
}
