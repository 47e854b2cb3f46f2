package dev.canter.env.guard;

import dev.canter.env.EnvState;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.Actions;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import dev.canter.env.space.Observations;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The rows of a shard that have a non-finite value or have diverged, as {@link NanGuard} finds them after an error.
 *
 * @param reason what is wrong with the first of the rows
 */
record BadRows(BitSet rows, String reason) {
    static BadRows inActions(Actions actions) {
        int width = actions.space().continuousWidth();
        return find(actions.rows(), row -> nonFinite("action", actions.continuous(), width, row));
    }

    static BadRows inResults(VectorEnv env, EnvState state) {
        return find(env.rows(), row -> inPhysics(env, row).or(() -> inOutputs(state, row)));
    }

    private static BadRows find(int count, IntFunction<Optional<String>> fault) {
        var rows = new BitSet();
        IntStream.range(0, count).filter(row -> fault.apply(row).isPresent()).forEach(rows::set);
        String reason = rows.isEmpty() ? "" : fault.apply(rows.nextSetBit(0)).orElseThrow();
        return new BadRows(rows, reason);
    }

    private static Optional<String> inPhysics(VectorEnv env, int row) {
        if (!(env instanceof SimEnv sim)) return Optional.empty();
        int width = sim.controls().length / env.rows();
        return nonFinite("control", i -> sim.controls()[row * width + i], width)
                .or(() -> Optional.ofNullable(sim.backend().divergence(row)));
    }

    private static Optional<String> inOutputs(EnvState state, int row) {
        Observations observations = state.observations();
        for (Group group : observations.space().groups()) {
            if (group.type() != ElementType.FLOAT32) continue;
            Optional<String> fault = nonFinite(group.name(), observations.floats(group.name()), group.width(), row);
            if (fault.isPresent()) return fault;
        }
        return Float.isFinite(state.reward(row)) ? Optional.empty() : Optional.of("the reward is " + state.reward(row));
    }

    private static Optional<String> nonFinite(String name, float[] values, int width, int row) {
        return nonFinite(name, i -> values[row * width + i], width);
    }

    private static Optional<String> nonFinite(String name, IntToDoubleFunction values, int width) {
        for (int i = 0; i < width; i++) {
            double value = values.applyAsDouble(i);
            if (!Double.isFinite(value)) return Optional.of(name + "[" + i + "] is " + value);
        }
        return Optional.empty();
    }
}
