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

/**
 * Steps one shard under test with random legal actions, and reads its results. The actions depend only on the seed, the
 * row's global number and the step, so two runs can be compared.
 */
final class ShardRun {
    /** A bound of an action beyond this size is treated as infinite. */
    private static final float UNBOUNDED = 1e6f;

    final VectorEnv env;
    final HookSpy spy;

    /** The number of the random stream from which each row draws its actions. */
    final int[] actionStreams;

    /** Also the position in the action streams, so a check sets it back to repeat earlier actions. */
    int stepsTaken;

    final CheckContext context;
    private final RandomStream random = new RandomStream(0, RandomStream.Purpose.ACTIONS, 0);

    ShardRun(CheckContext context, VectorEnv env) {
        this.context = context;
        this.env = env;
        spy = new HookSpy(env, context.heartbeat);
        env.setTap(spy);
        actionStreams = rows().map(row -> env.shard().firstRow() + row).toArray();
    }

    IntStream rows() {
        return IntStream.range(0, env.rows());
    }

    /** From now on, these rows take other actions than they do in other runs. */
    void useOtherActions(int... rows) {
        for (int row : rows) actionStreams[row] += 1000;
    }

    Actions randomActions() {
        Observations seen = env.initialize().observations();
        ActionSpace space = env.spec().actions();
        var actions = new Actions(space, env.rows());
        int mask = seen.space().find(ObservationSpace.ACTION_MASK);
        for (int row = 0; row < env.rows(); row++) {
            random.reseed(env.shard().options().seed(), RandomStream.Purpose.ACTIONS, actionStreams[row], stepsTaken);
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
        boolean hasLow = bounds.low() > -UNBOUNDED;
        boolean hasHigh = bounds.high() < UNBOUNDED;
        double low = hasLow ? bounds.low() : hasHigh ? bounds.high() - 2 : -1;
        double high = hasHigh ? bounds.high() : low + 2;
        return bounds.clamp((float) (low + (high - low) * random.nextDouble()));
    }

    EnvState step() {
        return step(randomActions());
    }

    EnvState step(Actions actions) {
        context.heartbeat();
        spy.clearCounts();
        EnvState state = env.step(actions);
        stepsTaken++;
        return state;
    }

    /** Takes a step, and applies {@code ending} to these rows as if the task had ended them. */
    EnvState stepEnding(Consumer<Step> ending, int... rows) {
        spy.onNextUpdate((out, results) -> IntStream.of(rows).mapToObj(results).forEach(ending));
        return step();
    }

    /** Takes more steps, and returns the observations before them followed by all values after each. */
    List<RowReading> play(int steps) {
        return play(steps, () -> {});
    }

    List<RowReading> play(int steps, Runnable beforeEachStep) {
        List<RowReading> trace = new ArrayList<>(observations());
        for (int i = 0; i < steps; i++) {
            beforeEachStep.run();
            step();
            trace.addAll(read());
        }
        return trace;
    }

    /** Expects this run to continue like a new one that has taken the same steps and had no other calls. */
    void expectUndisturbed(String circumstance) {
        ShardRun reference = context.open();
        reference.play(stepsTaken);
        Expect.same(circumstance, play(3), reference.play(3));
    }

    List<RowReading> playAndClose(int steps) {
        try (env) {
            return play(steps);
        }
    }

    List<RowReading> observations() {
        return observations(env.initialize().observations());
    }

    List<RowReading> observations(Observations batch) {
        return rows().mapToObj(row -> reading(row).with("observation", batch, row))
                .toList();
    }

    /** Each row's observation, step count and {@link #results}, and its final observation if it ended. */
    List<RowReading> read() {
        EnvState state = env.initialize();
        return rows().mapToObj(row -> {
                    RowReading reading = results(row)
                            .with("observation", state.observations(), row)
                            .with("the episode's step count", state.steps(row));
                    Observations last = state.finalObservations();
                    return hasEnded(row) && last != null ? reading.with("final observation", last, row) : reading;
                })
                .toList();
    }

    /** A row's reward and flags in the last step, and the totals of its episode if that ended. */
    RowReading results(int row) {
        EnvState state = env.state();
        RowReading reading = reading(row)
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

    RowReading reading(int row) {
        return new RowReading(env.shard().firstRow() + row, stepsTaken);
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

    long[] episodeSteps() {
        return rows().mapToLong(env.initialize()::steps).toArray();
    }

    /** Names a row and the present step for a message, as in "in row 1 after 3 steps". */
    String at(int row) {
        return reading(row).place();
    }
}
