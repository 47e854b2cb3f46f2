package dev.canter.policy.compute;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Small losses of each kind that the engine supports, and the extra head that they read. */
public final class SampleLosses {
    public static final String HEAD = "position";
    public static final Column TARGETS = new Column("target_position", 2);

    private SampleLosses() {}

    /** Adds {@link #HEAD}, with two outputs, to the first tower. */
    public static NetworkSpec withExtraHead(NetworkSpec network) {
        List<TowerSpec> towers = new ArrayList<>(network.towers());
        TowerSpec first = towers.getFirst();
        towers.set(
                0,
                new TowerSpec(
                        first.inputs(),
                        first.body(),
                        first.memory(),
                        first.actionHead(),
                        first.valueHead(),
                        Map.of(HEAD, new Dense("position_head", 2, Activation.TANH, 1))));
        return new NetworkSpec(network.environment(), towers, network.gaussian());
    }

    /** The squared distance of the extra head's outputs from the column of targets. */
    public record Regression(String name) implements Loss {
        @Override
        public List<String> heads() {
            return List.of(HEAD);
        }

        @Override
        public List<Column> columns() {
            return List.of(TARGETS);
        }

        @Override
        public void apply(LossBatch batch, LossTotals totals) {
            float[] targets = TARGETS.in(batch.experience());
            for (int row = 0; row < batch.size(); row++) {
                for (int i = 0; i < 2; i++) {
                    double error = batch.outputs(HEAD).get(row, i) - targets[2 * batch.slot(row) + i];
                    totals.add(LossTotals.LOSS, error * error);
                    addGradient(batch, HEAD, row, i, 2 * error);
                }
            }
        }
    }

    /** The variance of the extra head's first output over the minibatch, plus its squared change along sequences. */
    public record Smoothness(String name) implements Loss {
        @Override
        public List<String> heads() {
            return List.of(HEAD);
        }

        @Override
        public boolean needsWholeMinibatch() {
            return true;
        }

        @Override
        public void apply(LossBatch batch, LossTotals totals) {
            Matrix outputs = batch.outputs(HEAD);
            double mean = 0;
            for (int row = 0; row < batch.size(); row++) mean += (double) outputs.get(row, 0) / batch.size();
            for (int row = 0; row < batch.size(); row++) {
                double distance = outputs.get(row, 0) - mean;
                totals.add(LossTotals.LOSS, distance * distance);
                addGradient(batch, HEAD, row, 0, 2 * distance);
                if (!batch.continuesSequence(row)) continue;
                double change = outputs.get(row, 0) - outputs.get(row - 1, 0);
                totals.add(LossTotals.LOSS, change * change);
                addGradient(batch, HEAD, row, 0, 2 * change);
                addGradient(batch, HEAD, row - 1, 0, -2 * change);
            }
        }
    }

    /** The product of the first action output and the value, which separate towers compute. */
    public record ActionTimesValue(String name) implements Loss {
        @Override
        public List<String> heads() {
            return List.of(TowerSpec.ACTION, TowerSpec.VALUE);
        }

        @Override
        public void apply(LossBatch batch, LossTotals totals) {
            for (int row = 0; row < batch.size(); row++) {
                double action = batch.outputs(TowerSpec.ACTION).get(row, 0);
                double value = batch.outputs(TowerSpec.VALUE).get(row, 0);
                totals.add(LossTotals.LOSS, action * value);
                addGradient(batch, TowerSpec.ACTION, row, 0, value);
                addGradient(batch, TowerSpec.VALUE, row, 0, action);
            }
        }
    }

    private static void addGradient(LossBatch batch, String head, int row, int column, double slope) {
        Matrix gradient = batch.gradient(head);
        gradient.set(row, column, gradient.get(row, column) + (float) (batch.scale() * slope));
    }
}
