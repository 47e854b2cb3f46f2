package dev.canter.backends.gym;

import dev.canter.backends.mujoco.MujocoEngine;
import dev.canter.backends.mujoco.Quantity;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimBackend;

/** A task's backend while it is being set up, and the views that it can have. */
record GymSetup(MujocoEngine engine, SimBackend backend) {
    View view(Field field) {
        return new View(backend.view(field), field.width(backend.model()));
    }

    View view(Quantity quantity) {
        double[] values = engine.view(quantity, backend.rows());
        return new View(values, values.length / backend.rows());
    }
}
