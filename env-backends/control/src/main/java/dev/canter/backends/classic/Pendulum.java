package dev.canter.backends.classic;

import dev.canter.env.Action;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.math.Trig;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Solid;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A rod on a motor that is too weak to lift it directly. Each step costs a weighted sum of the squares of the angle
 * from upright, the angular velocity and the torque.
 */
public final class Pendulum extends ClassicEnv {
    /** Provides {@code Pendulum-v1}. */
    public static final class Factory extends PlainFactory {
        public Factory() {
            super("Pendulum-v1", "Swing a pendulum up and hold it there.", Pendulum::new);
        }
    }

    private static final float MAX_TORQUE = 2;
    private static final EnvSpec SPEC = EnvSpec.of(
                    ObservationSpace.vector(3), ActionSpace.continuous(1, -MAX_TORQUE, MAX_TORQUE))
            .withTimeLimit(200);
    private static final double GRAVITY = 10;
    private static final double MAX_SPIN = 8;
    private static final double STEP_SECONDS = 0.05;
    private static final Point PIVOT = new Point(0, 0, 1.2);

    // Indices into the state. The spin is the angular velocity.
    private static final int ANGLE = 0;
    private static final int SPIN = 1;

    private final float[] observation = new float[3];

    /** The sine of the angle. It is cached because both the observation and the next step need it. */
    private double sin;

    Pendulum() {
        super(SPEC, 2, STEP_SECONDS);
    }

    @Override
    public void reset(Episode episode) {
        setAngle(episode.random().nextDouble(-Math.PI, Math.PI));
        state[SPIN] = episode.random().nextDouble(-1, 1);
    }

    @Override
    public void step(Action action, Step step) {
        double angle = state[ANGLE];
        double spin = state[SPIN];
        double torque = Math.clamp(action.continuous(), -MAX_TORQUE, MAX_TORQUE);
        step.reward(-(angle * angle + 0.1 * spin * spin + 0.001 * torque * torque));
        // A uniform rod of 1 kg and 1 m has an inertia of 1/3 about its end.
        state[SPIN] = Math.clamp(spin + (1.5 * GRAVITY * sin + 3 * torque) * STEP_SECONDS, -MAX_SPIN, MAX_SPIN);
        setAngle(Trig.wrap(angle + state[SPIN] * STEP_SECONDS));
    }

    private void setAngle(double angle) {
        state[ANGLE] = angle;
        sin = Trig.sin(angle);
    }

    @Override
    public void observe(Observation out) {
        observation[0] = (float) Trig.cos(state[ANGLE]);
        observation[1] = (float) sin;
        observation[2] = (float) state[SPIN];
        out.put(observation);
    }

    @Override
    public List<Solid> solids() {
        List<Solid> solids = new ArrayList<>(ClassicShapes.stand(PIVOT, 0.04));
        solids.add(ClassicShapes.disc(PIVOT, 0.09, 0.065, ClassicShapes.BODY));
        solids.add(Solid.rod(PIVOT, ClassicShapes.rodEnd(PIVOT, 1, -state[ANGLE]), 0.055, ClassicShapes.LIMB));
        return solids;
    }

    @Override
    public Camera camera() {
        return Camera.DEFAULT.orbit(3.7, -14, 108).lookingAt(new Point(0, 0, 1.1));
    }

    @Override
    public double spacing() {
        return 2.4;
    }

    @Override
    public void load(DataInput in) throws IOException {
        super.load(in);
        setAngle(state[ANGLE]);
    }
}
