package dev.canter.backends.synthetic;

import dev.canter.common.RandomStream;
import dev.canter.common.RandomStream.Purpose;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.Observations;
import java.io.DataInput;
import java.io.DataOutput;

/**
 * An environment that costs almost nothing to step. It ignores its actions, and each step copies one of a few
 * observations and rewards that the constructor drew at random.
 */
final class SyntheticEnv extends VectorEnv {
    private static final double END_PROBABILITY = 0.01;
    private static final int MAX_SAMPLES = 64;
    private static final int MAX_SAMPLE_VALUES = 1 << 18;

    /** The index of the samples' random stream. It is no row's index, and is the same in every shard. */
    private static final int SAMPLE_STREAM = -1;

    private final Observations samples;
    private final float[] rewards;

    SyntheticEnv(EnvSpec spec, Shard shard) {
        super(spec, shard);
        Group group = spec.observations().groups().getFirst();
        samples = new Observations(spec.observations(), Math.clamp(MAX_SAMPLE_VALUES / group.width(), 2, MAX_SAMPLES));
        rewards = new float[samples.rows()];
        RandomStream random = new RandomStream(shard.options().seed(), Purpose.ENVIRONMENT, SAMPLE_STREAM);
        for (int i = 0; i < rewards.length; i++) rewards[i] = (float) random.nextGaussian();
        if (group.type() == ElementType.UINT8) {
            random.nextBytes(samples.bytes(0));
        } else {
            float[] values = samples.floats(0);
            boolean image = group.shape().size() == 3;
            for (int i = 0; i < values.length; i++) {
                values[i] = image ? random.nextFloat() : (float) random.nextGaussian();
            }
        }
    }

    @Override
    protected void applyActions(Actions actions) {}

    @Override
    protected void advance() {
        for (int row = 0; row < rows(); row++) {
            Step step = result(row);
            if (step.random().nextDouble() < END_PROBABILITY) step.terminate();
        }
    }

    @Override
    protected void updateState(Observations out) {
        for (int row = 0; row < rows(); row++) result(row).reward(rewards[writeRandomSample(row, out)]);
    }

    @Override
    protected void resetRows(int[] rows, int count, Observations out) {
        for (int i = 0; i < count; i++) writeRandomSample(rows[i], out);
    }

    /** Writes a random sample as the row's observation, and returns the sample's index. */
    private int writeRandomSample(int row, Observations out) {
        int sample = episode(row).random().nextInt(rewards.length);
        out.copyRows(row, samples, sample, 1);
        return sample;
    }

    /** A row's only state is its random stream, which {@link VectorEnv} saves. */
    @Override
    public boolean canSaveState() {
        return true;
    }

    @Override
    protected void saveRow(int row, DataOutput out) {}

    @Override
    protected void loadRow(int row, DataInput in) {}
}
