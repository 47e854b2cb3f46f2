package dev.canter.backends.arm;

import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimData;
import dev.canter.env.sim.SimModel;
import java.util.List;

/** Reads a physical constant of a row: its own once a reset has changed it, and else the model's. */
final class RowParameter {
    private final SimData data;
    private final PhysicsParameter parameter;
    private final double[] defaults;

    RowParameter(SimModel model, SimData data, PhysicsParameter parameter) {
        this.data = data;
        this.parameter = parameter;
        defaults = model.defaults().getOrDefault(parameter, List.of()).stream()
                .mapToDouble(value -> value)
                .toArray();
    }

    double get(int row, int index) {
        double[] own = data.parameter(parameter);
        return own.length == 0 ? defaults[index] : own[row * defaults.length + index];
    }
}
