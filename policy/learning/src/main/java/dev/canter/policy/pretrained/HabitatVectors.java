package dev.canter.policy.pretrained;

import dev.canter.env.space.ActionSpace;
import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.InputSpec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** For {@link HabitatSource}: loads the layers that encode vectors, ids and the previous action. */
final class HabitatVectors {
    /**
     * Habitat does not normalise vectors, and Canter's normaliser clips or compresses large values. So a normalised
     * vector gets this fixed standard deviation, and its weights are multiplied by it. Only values beyond 160 are then
     * affected.
     */
    private static final double DEVIATION = 16;

    private final TensorTransfer transfer;
    private final ActionSpace actions;

    HabitatVectors(TensorTransfer transfer, ActionSpace actions) {
        this.transfer = transfer;
        this.actions = actions;
    }

    private boolean has(HabitatSensor sensor) {
        return transfer.file().containsKey(sensor.layer + ".weight");
    }

    List<String> angles() {
        return Stream.of(HabitatSensor.POINTGOAL_WITH_GPS_COMPASS, HabitatSensor.HEADING, HabitatSensor.COMPASS)
                .filter(this::has)
                .map(HabitatSensor::group)
                .toList();
    }

    /** Loads an input's encoding, and returns where its outputs are among the memory's inputs. */
    ColumnMapping.Block load(InputSpec input) {
        HabitatSensor sensor = HabitatSensor.ofVector(input);
        double factor = input.normalizer() == null ? 1 : DEVIATION;
        if (input.normalizer() != null) transfer.assignFixedStatistics(input, DEVIATION);
        // A file without the previous action's embedding is of PointNavBaselinePolicy, which encodes no vectors.
        boolean simple = !has(HabitatSensor.PREVIOUS_ACTION) && !input.readsPreviousAction();
        if (simple || sensor == HabitatSensor.PLAIN) return loadUnencoded(input, factor);
        if (sensor == HabitatSensor.PREVIOUS_ACTION && actions.continuousWidth() == 0 && isLinear(input)) {
            loadActionEmbedding(
                    input.parameters().getFirst(), input.parameters().getLast());
        } else {
            loadEncoding(sensor, input, factor);
        }
        return new ColumnMapping.Block(sensor.fileOrder(), input.features());
    }

    private static boolean isLinear(InputSpec input) {
        return input.encoder().layers().size() == 1
                && input.encoder().layers().getFirst() instanceof Dense dense
                && dense.activation() == Activation.NONE;
    }

    private void loadEncoding(HabitatSensor sensor, InputSpec input, double factor) {
        boolean goal = sensor == HabitatSensor.POINTGOAL_WITH_GPS_COMPASS;
        if (goal && input.shape().channels() != 2) {
            transfer.addMismatch(
                    "tensor " + sensor.layer + ".weight can be loaded only for a goal of a distance and an angle, but "
                            + input.name() + " has " + input.shape().channels() + " values");
        }
        for (ParameterSpec parameter : input.parameters()) {
            String name = sensor.layer + HabitatSensor.suffix(parameter);
            if (parameter.shape().size() == 1) {
                transfer.copy(name, parameter);
                continue;
            }
            // Habitat takes the sine of the negated angle of the goal, so the weights of that input change sign.
            transfer.copy(
                    name,
                    parameter,
                    new ColumnMapping(List.of(
                            new ColumnMapping.Block(0, parameter.shape().get(1) - 1, 0, factor),
                            new ColumnMapping.Block(1, 1, 0, goal ? -factor : factor))));
        }
    }

    /**
     * Converts Habitat's embedding of the previous action to a linear layer on a one-hot code. Row 0 of its table is
     * for the start of an episode, where the code is all zeros, and so becomes the bias. Row {@code 1 + a} is for
     * action a.
     */
    private void loadActionEmbedding(ParameterSpec weight, ParameterSpec bias) {
        int width = weight.shape().get(0);
        int options = weight.shape().get(1);
        transfer.read(HabitatSensor.PREVIOUS_ACTION.layer + ".weight", List.of(options + 1, width))
                .ifPresent(table -> {
                    double[] weights = new double[width * options];
                    Arrays.setAll(weights, i -> table[(i % options + 1) * width + i / options] - table[i / options]);
                    transfer.assign(weight, weights);
                    transfer.assign(bias, Arrays.copyOf(table, width));
                });
    }

    /**
     * For a vector that the file's memory reads directly. If the network has a linear layer for it, that is the
     * identity.
     */
    private ColumnMapping.Block loadUnencoded(InputSpec input, double factor) {
        int width = input.shape().channels();
        int padding = input.features() - width;
        if (isLinear(input) && padding >= 0) {
            double[] identity = new double[input.features() * width];
            for (int i = 0; i < width; i++) identity[i * width + i] = 1;
            transfer.assign(input.parameters().getFirst(), identity);
            transfer.assign(input.parameters().getLast(), new double[input.features()]);
            transfer.addNote("The file reads " + input.name() + " as it is, so its encoding starts as the identity");
        } else if (!input.encoder().layers().isEmpty()) {
            transfer.addMismatch("the file would read " + input.name() + " as it is, " + width
                    + " values wide, but the network encodes it; check policy.angles,"
                    + " policy.vector_encoding and the group's name");
        }
        return new ColumnMapping.Block(HabitatSensor.PLAIN.fileOrder(), width, Math.max(0, padding), factor);
    }
}
