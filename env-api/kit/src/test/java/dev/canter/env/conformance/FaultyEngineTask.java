package dev.canter.env.conformance;

import dev.canter.config.Setting;
import dev.canter.env.EnvFactory;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** A task on a {@link FaultyEngine}. */
final class FaultyEngineTask extends SimEnv {
    private final double[] qpos;

    FaultyEngineTask(Shard shard, SimBackend backend) {
        super(
                EnvSpec.of(ObservationSpace.vector(1), ActionSpace.continuous(1, -1, 1))
                        .withTimeLimit(20),
                shard,
                backend,
                2);
        qpos = backend.view(Field.QPOS);
    }

    /** The key by which the kit varies the workers. */
    record Parameters(@Setting("1") int simThreads) {}

    /** Builds the backend from a shard and the {@code env.sim_threads} that were asked for. */
    record Factory(BiFunction<Shard, Integer, SimBackend> backends) implements EnvFactory<Parameters> {
        static Factory of(FaultyEngine.Mistake mistake, boolean bare, UnaryOperator<SimBackend> wrapper) {
            return new Factory((shard, asked) -> wrapper.apply(SimBackend.of(
                    new FaultyEngine(mistake, bare),
                    shard.rows(),
                    shard.options().workers(asked))));
        }

        @Override
        public String name() {
            return "shove";
        }

        @Override
        public Class<Parameters> parameterType() {
            return Parameters.class;
        }

        @Override
        public VectorEnv create(Parameters parameters, Shard shard) {
            return new FaultyEngineTask(shard, backends.apply(shard, parameters.simThreads));
        }
    }

    @Override
    protected void control(Actions actions, double[] controls) {
        Arrays.setAll(controls, i -> actions.continuous()[i]);
    }

    @Override
    protected void judge(int row) {
        result(row).reward(qpos[7 * row]);
    }

    @Override
    protected void begin(int row, ResetBatch batch, int entry) {
        batch.qpos()[7 * entry] = episode(row).random().nextDouble();
    }

    @Override
    protected void observe(int row, boolean first, Observations out) {
        out.floats(0)[row] = (float) qpos[7 * row];
    }
}
