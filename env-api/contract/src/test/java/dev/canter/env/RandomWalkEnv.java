package dev.canter.env;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.random.RandomGenerator;

/** A noisy walk that uses every part of the contract, and keeps the stream that its first reset gave it. */
final class RandomWalkEnv implements Env, Saveable {
    static final EnvSpec SPEC = EnvSpec.of(
                    ObservationSpace.of(
                            Group.floats("place", 2), Group.bytes("pixels", 1, 2, 1), Group.ids("side", 1, 2)),
                    ActionSpace.continuous(1, -1, 1).and(ActionSpace.discrete(2)))
            .withActionMask()
            .withMetrics("first_place")
            .withTimeLimit(9);

    private final float[] place = new float[2];
    private final byte[] pixels = new byte[2];
    private final int[] side = new int[1];
    private final boolean[] legal = {true, true};
    private final double[] start = new double[1];
    private RandomGenerator random;
    private double position;
    private float lastPush;

    static VectorEnv vector(int rows, long seed) {
        return VectorEnv.of(RandomWalkEnv::new, new Shard(rows, new EnvOptions(seed)));
    }

    @Override
    public EnvSpec spec() {
        return SPEC;
    }

    @Override
    public void reset(Episode episode) {
        if (random == null) random = episode.random();
        position = random.nextDouble(-1, 1);
        lastPush = 0;
        start[0] = position;
        episode.info("start", start);
    }

    @Override
    public void step(Action action, Step step) {
        if (lastPush == 0) step.metric("first_place", position);
        lastPush = action.continuous() + action.discrete() - 0.5f;
        position += lastPush + random.nextDouble(-1, 1);
        step.reward(position);
        step.duration(step.random().nextDouble());
        if (Math.abs(position) > 2.5) step.terminate();
    }

    @Override
    public void observe(Observation out) {
        place[0] = (float) position;
        place[1] = lastPush;
        pixels[1] = (byte) (position * 50);
        side[0] = position < 0 ? 0 : 1;
        legal[1] = position < 2;
        out.put("place", place);
        out.put("pixels", pixels);
        out.put("side", side);
        out.mask(legal);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeDouble(position);
        out.writeFloat(lastPush);
    }

    @Override
    public void load(DataInput in) throws IOException {
        position = in.readDouble();
        lastPush = in.readFloat();
    }
}
