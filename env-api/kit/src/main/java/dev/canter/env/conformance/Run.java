package dev.canter.env.conformance;

import dev.canter.common.RandomStream;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A shard under test, played with random legal actions that depend only on the seed, the global row and the step. */
final class Run {
    /** A bound beyond this stands for none. */
    private static final float FAR = 1e6f;

    final VectorEnv env;
    final Spy spy;

    /** Which stream each row draws its actions from. */
    final int[] voices;

    /** The steps played, and so the place in those streams. */
    int tick;

    private final CheckContext trial;
    private final RandomStream random = new RandomStream(0, RandomStream.Purpose.ACTIONS, 0);

    Run(CheckContext trial, VectorEnv env) {
        this.trial = trial;
        this.env = env;
        spy = new Spy(env, trial.pulse);
        env.setTap(spy);
        voices = rows().map(row -> env.shard().firstRow() + row).toArray();
    }

    IntStream rows() {
        return IntStream.range(0, env.rows());
    }

    /** Has these rows take other actions from now on than those of a twin. */
    void deviate(int... rows) {
        for (int row : rows) voices[row] += 1000;
    }

    Actions choose() {
        Observations seen = env.initialize().observations();
        ActionSpace space = env.spec().actions();
        var actions = new Actions(space, env.rows());
        int mask = seen.space().find(ObservationSpace.ACTION_MASK);
        for (int row = 0; row < env.rows(); row++) {
            random.reseed(env.shard().options().seed(), RandomStream.Purpose.ACTIONS, voices[row], tick);
            for (int i = 0; i < space.continuousWidth(); i++) {
                actions.continuous()[row * space.continuousWidth() + i] =
                        draw(space.bounds().get(i));
            }
            for (int i = 0, at = row * space.options(); i < space.discreteWidth(); i++) {
                int options = space.choices().get(i);
                int from = at;
                int[] legal = IntStream.range(0, options)
                        .filter(option -> mask < 0 || seen.bytes(mask)[from + option] != 0)
                        .toArray();
                // A row that has ended and awaits its reset may have no legal option.
                actions.discrete()[row * space.discreteWidth() + i] =
                        legal.length == 0 ? 0 : legal[random.nextInt(legal.length)];
                at += options;
            }
        }
        return actions;
    }

    private float draw(ActionSpace.Bounds bounds) {
        boolean hasLow = bounds.low() > -FAR;
        boolean hasHigh = bounds.high() < FAR;
        double low = hasLow ? bounds.low() : hasHigh ? bounds.high() - 2 : -1;
        double high = hasHigh ? bounds.high() : low + 2;
        return bounds.clamp((float) (low + (high - low) * random.nextDouble()));
    }

    EnvState step() {
        return step(choose());
    }

    EnvState step(Actions actions) {
        trial.beat();
        spy.forget();
        EnvState state = env.step(actions);
        tick++;
        return state;
    }

    /** A step in which the task itself seems to end these rows. */
    EnvState stepEnding(Consumer<Step> ending, int... rows) {
        spy.onNextUpdate((_, results) -> IntStream.of(rows).mapToObj(results).forEach(ending));
        return step();
    }

    /** The observations now, and all that the next steps show. */
    List<Reading> play(int steps) {
        List<Reading> trace = new ArrayList<>(observed());
        for (int i = 0; i < steps; i++) {
            step();
            trace.addAll(read());
        }
        return trace;
    }

    /** Plays, and then closes the shard. */
    List<Reading> finish(int steps) {
        try (env) {
            return play(steps);
        }
    }

    /** Each row's observation. */
    List<Reading> observed() {
        return observed(env.initialize().observations());
    }

    List<Reading> observed(Observations batch) {
        return rows().mapToObj(row -> reading(row).with("observation", batch, row))
                .toList();
    }

    /** All that each row shows. */
    List<Reading> read() {
        EnvState state = env.initialize();
        return rows().mapToObj(row -> {
                    Reading reading = results(row)
                            .with("observation", state.observations(), row)
                            .with("the episode's step count", state.steps(row));
                    Observations last = state.finalObservations();
                    return hasEnded(row) && last != null ? reading.with("final observation", last, row) : reading;
                })
                .toList();
    }

    /** What the last step came to, apart from observations. */
    Reading results(int row) {
        EnvState state = env.state();
        Reading reading = reading(row)
                .with("the reward", state.reward(row))
                .with("the duration", state.duration(row))
                .with("terminated", state.terminated(row))
                .with("truncated", state.truncated(row))
                .with("the outcome", state.outcome(row));
        if (!hasEnded(row)) return reading;
        List<String> metrics = env.spec().metrics();
        for (int i = 0; i < metrics.size(); i++) {
            reading.with("metric " + metrics.get(i), state.metrics()[row * metrics.size() + i]);
        }
        return reading.with("the return", state.episodeReturn(row))
                .with("the episode's length", state.episodeLength(row));
    }

    Reading reading(int row) {
        return new Reading(env.shard().firstRow() + row, tick);
    }

    boolean hasEnded(int row) {
        return env.state().outcome(row) != Outcome.RUNNING;
    }

    boolean wasDropped(int row) {
        return env.state().outcome(row) == Outcome.DROPPED;
    }

    int[] ended() {
        return rows().filter(this::hasEnded).toArray();
    }

    long[] counters() {
        return rows().mapToLong(env.initialize()::steps).toArray();
    }

    /** Where a message places a row's last step. */
    String at(int row) {
        return reading(row).place();
    }
}
