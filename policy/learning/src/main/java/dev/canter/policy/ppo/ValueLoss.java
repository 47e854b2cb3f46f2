package dev.canter.policy.ppo;

import dev.canter.policy.compute.Loss;
import dev.canter.policy.compute.LossBatch;
import dev.canter.policy.compute.LossTotals;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;

/**
 * PPO's loss on the value head: half the squared error of the value against the return. With value clipping, the error
 * is the larger of that of the value and that of the clipped value, so a value that moved the wrong way still learns.
 * The totals hold the loss without {@code rl.ppo.value_loss_coef}.
 */
public record ValueLoss(PpoConfig config) implements Loss {
    /** The statistic of the predicted values. */
    static final int PREDICTION = 1;

    private static final List<String> HEADS = List.of(TowerSpec.VALUE);

    @Override
    public String name() {
        return "value";
    }

    @Override
    public List<String> heads() {
        return HEADS;
    }

    @Override
    public int statistics() {
        return PREDICTION + 1;
    }

    @Override
    public void apply(LossBatch batch, LossTotals totals) {
        Experience experience = batch.experience();
        Matrix outputs = batch.outputs(TowerSpec.VALUE);
        Matrix gradient = batch.gradient(TowerSpec.VALUE);
        double clip = config.valueClipParam();
        for (int row = 0; row < outputs.rows(); row++) {
            int slot = batch.slot(row);
            double weight = experience.weights()[slot];
            double target = experience.returns()[slot];
            double oldValue = experience.samples().values()[slot];
            double value = outputs.get(row, 0);
            double error = value - target;
            double slope = error;
            if (config.useClippedValueLoss() && Math.abs(value - oldValue) > clip) {
                double clippedError = oldValue + Math.copySign(clip, value - oldValue) - target;
                if (Math.abs(clippedError) > Math.abs(error)) {
                    error = clippedError;
                    slope = 0;
                }
            }
            float scaledSlope = (float) (config.valueLossCoef() * weight * batch.scale() * slope);
            gradient.set(row, 0, gradient.get(row, 0) + scaledSlope);
            totals.add(LossTotals.LOSS, weight * 0.5 * error * error);
            totals.addWithRange(PREDICTION, value);
        }
    }
}
