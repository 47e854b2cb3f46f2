package dev.canter.env.sim;

import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Shard;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;

/** Observes a puck's position. Its mass is drawn for each episode, and special actions produce a NaN. */
public class PuckEnv extends SimEnv {
    /** The action that becomes a control of NaN. */
    public static final float BAD_CONTROL = -77;
    /** The action that earns a reward of NaN. */
    public static final float BAD_REWARD = -78;

    private static final EnvSpec SPEC = EnvSpec.of(ObservationSpace.vector(1), ActionSpace.continuous(1, -1, 1))
            .withTimeLimit(50);

    public boolean resetsBadly;
    private final double[] qpos;
    private final int place = log().mean("reward/place");
    private final int resets = log().sum("resets");

    @SuppressWarnings("this-escape")
    public PuckEnv(Shard shard, SimBackend backend) {
        super(SPEC, shard, backend, 2);
        qpos = backend.view(Field.QPOS);
    }

    public static PuckEnv on(SimBackend backend) {
        return new PuckEnv(new Shard(backend.rows(), new EnvOptions(1)), backend);
    }

    public EnvState push(float... forces) {
        var actions = new Actions(spec().actions(), rows());
        System.arraycopy(forces, 0, actions.continuous(), 0, forces.length);
        return step(actions);
    }

    @Override
    protected void control(Actions actions, double[] controls) {
        for (int row = 0; row < rows(); row++) {
            controls[row] = actions.continuous()[row] == BAD_CONTROL ? Double.NaN : actions.continuous()[row];
        }
    }

    @Override
    protected void judge(int row) {
        result(row).reward(controls()[row] == BAD_REWARD ? Double.NaN : qpos[7 * row]);
        log().add(place, qpos[7 * row]);
    }

    @Override
    protected void begin(int row, ResetBatch batch, int entry) {
        batch.addBaseMass(entry, episode(row).random().nextDouble());
        log().add(resets, 1);
    }

    @Override
    protected void observe(int row, boolean first, Observations out) {
        out.floats(0)[row] = first && resetsBadly ? Float.NaN : (float) qpos[7 * row];
    }
}
