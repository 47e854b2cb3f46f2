package dev.canter.env.conformance;

import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import java.util.Arrays;
import java.util.Map;

/** A batched environment with no time limit and no ending, and with one of the mistakes that batches invite. */
final class FaultyVectorEnv extends VectorEnv {
    enum Mistake {
        NONE,
        REWARD_IN_RESET,
        FLAG_IN_RESET,
        LOCAL_ROW_NUMBER,
        ONE_GENERATOR,
        RESET_WRITES_ALL,
        INFO_FOR_ALL,
        PROBE_DRAWS
    }

    static final EnvSpec SPEC = EnvSpec.of(
            ObservationSpace.vector(1), ActionSpace.continuous(1, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY));

    private final Mistake mistake;
    private final float[] places;
    private float[] pushes = {};

    FaultyVectorEnv(Mistake mistake, Shard shard) {
        super(SPEC, shard);
        this.mistake = mistake;
        places = new float[shard.rows()];
    }

    @Override
    protected void applyActions(Actions actions) {
        pushes = actions.continuous();
    }

    @Override
    protected void advance() {
        for (int row = 0; row < rows(); row++) {
            places[row] += pushes[row]
                    + episode(mistake == Mistake.ONE_GENERATOR ? 0 : row)
                            .random()
                            .nextFloat();
            if (mistake == Mistake.LOCAL_ROW_NUMBER) places[row] += row;
            result(row).reward(places[row]);
        }
    }

    @Override
    protected void updateState(Observations out) {
        System.arraycopy(places, 0, out.floats(0), 0, rows());
    }

    @Override
    protected void resetRows(int[] rows, int count, Observations out) {
        if (mistake == Mistake.RESET_WRITES_ALL) Arrays.fill(out.floats(0), 0);
        for (int row = 0; mistake == Mistake.INFO_FOR_ALL && row < rows(); row++) {
            episode(row).info("place", places[row]);
        }
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            places[row] = episode(row).random().nextFloat();
            out.floats(0)[row] = places[row];
            if (mistake == Mistake.REWARD_IN_RESET) result(row).reward(0);
            if (mistake == Mistake.FLAG_IN_RESET && stepCounter() > 0) {
                result(row).terminate();
            }
        }
    }

    @Override
    protected Map<String, Object> probe() {
        return Map.of(
                "sample", mistake == Mistake.PROBE_DRAWS ? episode(0).random().nextDouble() : Double.NaN);
    }
}
