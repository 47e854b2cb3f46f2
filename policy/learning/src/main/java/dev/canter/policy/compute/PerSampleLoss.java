package dev.canter.policy.compute;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;

/** A user's {@link LossTerm} as a loss on the action head. Each sample counts by its weight in the experience. */
public record PerSampleLoss(LossTerm term) implements Loss {
    @Override
    public String name() {
        return term.name();
    }

    @Override
    public List<String> heads() {
        return List.of(TowerSpec.ACTION);
    }

    @Override
    public void apply(LossBatch batch, LossTotals totals) {
        Experience experience = batch.experience();
        Matrix outputs = batch.outputs(TowerSpec.ACTION);
        Matrix gradient = batch.gradient(TowerSpec.ACTION);
        for (int row = 0; row < batch.size(); row++) {
            int slot = batch.slot(row);
            double weight = experience.weights()[slot];
            double loss = term.apply(experience, slot, outputs, row, (float) (weight * batch.scale()), gradient);
            totals.add(LossTotals.LOSS, weight * loss);
        }
    }
}
