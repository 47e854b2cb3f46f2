package dev.canter.env;

import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Steps environments, and writes down what a caller can see as text that keeps every bit. */
final class Traces {
    private Traces() {}

    /** Steps with these discrete actions, and 0 for the rest. */
    static EnvState step(VectorEnv env, int... discrete) {
        Actions actions = new Actions(env.spec().actions(), env.rows());
        System.arraycopy(discrete, 0, actions.discrete(), 0, discrete.length);
        return env.step(actions);
    }

    static EnvState repeat(VectorEnv env, int steps) {
        for (int i = 0; i < steps; i++) step(env);
        return env.state();
    }

    /** Actions that depend only on the global row and the step. */
    static Actions actions(VectorEnv env) {
        Actions actions = new Actions(env.spec().actions(), env.rows());
        for (int row = 0; row < env.rows(); row++) {
            long turn = env.shard().firstRow() + row + env.stepCounter();
            actions.discrete()[row] = (int) (turn % 2);
            if (actions.continuous().length > 0) actions.continuous()[row] = turn % 5 * 0.2f - 0.4f;
        }
        return actions;
    }

    /** One entry for each row, holding all its steps. */
    static List<String> run(VectorEnv env, int steps) {
        String[] rows = new String[env.rows()];
        Arrays.fill(rows, "");
        for (int i = 0; i < steps; i++) {
            EnvState state = env.step(actions(env));
            for (int row = 0; row < rows.length; row++) rows[row] += describe(state, row) + "\n";
        }
        return List.of(rows);
    }

    static String describe(EnvState state, int row) {
        String text = observation(state.observations(), row)
                + List.of(
                        state.reward(row),
                        state.duration(row),
                        state.outcome(row),
                        state.terminated(row),
                        state.truncated(row),
                        state.steps(row));
        if (state.outcome(row) == Outcome.RUNNING) return text;
        int metrics = state.metrics().length / state.observations().rows();
        return text
                + List.of(state.episodeReturn(row), state.episodeLength(row), state.shortened(row))
                + Arrays.toString(Arrays.copyOfRange(state.metrics(), row * metrics, (row + 1) * metrics))
                + (state.finalObservations() == null ? "" : observation(state.finalObservations(), row));
    }

    static String observation(Observations batch, int row) {
        Observations one = new Observations(batch.space(), 1);
        one.copyRows(0, batch, row, 1);
        return batch.space().groups().stream()
                .map(group -> switch (group.type()) {
                    case FLOAT32 -> Arrays.toString(one.floats(group.name()));
                    case UINT8 -> Arrays.toString(one.bytes(group.name()));
                    case INT32 -> Arrays.toString(one.ints(group.name()));
                })
                .collect(Collectors.joining());
    }

    /** Shards of {@link RandomWalkEnv} with these sizes, one after another. */
    static List<VectorEnv> shards(EnvOptions options, List<Integer> sizes) {
        List<VectorEnv> shards = new ArrayList<>();
        int first = 0;
        for (int size : sizes) {
            shards.add(VectorEnv.of(RandomWalkEnv::new, new Shard(first, size, options)));
            first += size;
        }
        return shards;
    }
}
