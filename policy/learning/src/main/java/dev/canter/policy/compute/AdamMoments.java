package dev.canter.policy.compute;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.layer.Parameters;

/** Adam's two moments, each laid out like the weights, and their place in a resume state on every device. */
@SuppressWarnings("ArrayRecordComponent") // optimisers work on the arrays
public record AdamMoments(Parameters parameters, float[] means, float[] squares) {
    private static final String MEAN = "optimizer.mean.";
    private static final String SQUARE = "optimizer.square.";
    private static final String STEPS = "optimizer.steps";

    /** Moments of zero. */
    public AdamMoments(Parameters parameters) {
        this(parameters, new float[parameters.values().length], new float[parameters.values().length]);
    }

    public void save(long steps, Checkpoint checkpoint) {
        parameters.save(means, MEAN, checkpoint);
        parameters.save(squares, SQUARE, checkpoint);
        checkpoint.put(STEPS, Tensor.ofLongs(steps));
    }

    /** Returns the number of steps that were taken. */
    public long load(Checkpoint checkpoint) {
        parameters.load(means, MEAN, checkpoint);
        parameters.load(squares, SQUARE, checkpoint);
        return checkpoint.count(STEPS);
    }
}
