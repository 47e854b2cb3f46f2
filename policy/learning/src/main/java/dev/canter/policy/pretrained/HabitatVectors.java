package dev.canter.policy.pretrained;

import dev.canter.env.space.ActionSpace;
import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.InputSpec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The encodings that habitat-baselines gives to vectors, ids and the previous action. */
final class HabitatVectors {
    /**
     * Standardised values are clipped, which the file's never were. So where a vector is standardised, it is divided by
     * this and its weights are multiplied by it, and only values beyond 160 are affected.
     */
    private static final double DEVIATION = 16;

    private final Transfer transfer;
    private final ActionSpace actions;

    HabitatVectors(Transfer transfer, ActionSpace actions) {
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

    /** Returns the place of the input among those of the core. */
    Columns.Block take(InputSpec input) {
        HabitatSensor sensor = HabitatSensor.ofVector(input);
        double factor = input.normalizer() == null ? 1 : DEVIATION;
        if (input.normalizer() != null) FixedStatistics.give(transfer, input, DEVIATION);
        // The simple policy reads no previous action, and encodes nothing.
        boolean simple = !has(HabitatSensor.PREVIOUS_ACTION) && !input.readsPreviousAction();
        if (simple || sensor == HabitatSensor.PLAIN) return passOn(input, factor);
        if (sensor == HabitatSensor.PREVIOUS_ACTION && actions.continuousWidth() == 0 && isLinear(input)) {
            takeActionTable(input.parameters().getFirst(), input.parameters().getLast());
        } else {
            takeEncoding(sensor, input, factor);
        }
        return new Columns.Block(sensor.rank(), input.features());
    }

    private static boolean isLinear(InputSpec input) {
        return input.encoder().layers().size() == 1
                && input.encoder().layers().getFirst() instanceof Dense dense
                && dense.activation() == Activation.NONE;
    }

    private void takeEncoding(HabitatSensor sensor, InputSpec input, double factor) {
        boolean goal = sensor == HabitatSensor.POINTGOAL_WITH_GPS_COMPASS;
        if (goal && input.shape().channels() != 2) {
            transfer.refuse(
                    "tensor " + sensor.layer + ".weight can be loaded only for a goal of a distance and an angle, but "
                            + input.name() + " has " + input.shape().channels() + " values");
        }
        for (ParameterSpec parameter : input.parameters()) {
            String name = sensor.layer + HabitatSensor.suffix(parameter);
            if (parameter.shape().size() == 1) {
                transfer.copy(name, parameter);
                continue;
            }
            // The goal's last input is the sine of the negated angle.
            transfer.copy(
                    name,
                    parameter,
                    new Columns(List.of(
                            new Columns.Block(0, parameter.shape().get(1) - 1, 0, factor),
                            new Columns.Block(1, 1, 0, goal ? -factor : factor))));
        }
    }

    /** Row 0 of the table starts an episode, as a one-hot code of all zeros does, and row {@code 1 + a} follows a. */
    private void takeActionTable(ParameterSpec weight, ParameterSpec bias) {
        int width = weight.shape().get(0);
        int options = weight.shape().get(1);
        transfer.take(HabitatSensor.PREVIOUS_ACTION.layer + ".weight", List.of(options + 1, width))
                .ifPresent(table -> {
                    double[] weights = new double[width * options];
                    Arrays.setAll(weights, i -> table[(i % options + 1) * width + i / options] - table[i / options]);
                    transfer.give(weight, weights);
                    transfer.give(bias, Arrays.copyOf(table, width));
                });
    }

    /** A vector that the file's core reads as it is. A linear encoding of it starts as the identity. */
    private Columns.Block passOn(InputSpec input, double factor) {
        int width = input.shape().channels();
        int padding = input.features() - width;
        if (isLinear(input) && padding >= 0) {
            double[] identity = new double[input.features() * width];
            for (int i = 0; i < width; i++) identity[i * width + i] = 1;
            transfer.give(input.parameters().getFirst(), identity);
            transfer.give(input.parameters().getLast(), new double[input.features()]);
            transfer.note("The file reads " + input.name() + " as it is, so its encoding starts as the identity");
        } else if (!input.encoder().layers().isEmpty()) {
            transfer.refuse("the file would read " + input.name() + " as it is, " + width
                    + " values wide, but the network encodes it; check policy.angles,"
                    + " policy.vector_encoding and the group's name");
        }
        return new Columns.Block(HabitatSensor.PLAIN.rank(), width, Math.max(0, padding), factor);
    }
}
