package dev.canter.backends.classic;

import dev.canter.backends.BuiltInFactory;
import dev.canter.config.Setting;
import dev.canter.env.Action;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.math.Trig;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.util.List;

/**
 * A pole hinged on a cart, which is pushed left or right. Every step earns 1, until the pole tilts or the cart rolls
 * too far.
 */
public final class CartPole extends ClassicEnv {
    /** The {@code env.*} settings of this task. */
    public record Parameters(
            @Setting(value = "false", fixed = true, doc = "Shows both velocities as 0, so that a policy needs memory.")
            boolean hideVelocities) {}

    /** Provides {@code CartPole-v1}. */
    public static final class Factory extends BuiltInFactory<Parameters> {
        public Factory() {
            super("CartPole-v1", "Balance a pole on a cart.", Parameters.class);
        }

        @Override
        public VectorEnv create(Parameters parameters, Shard shard) {
            return VectorEnv.of(() -> new CartPole(parameters.hideVelocities()), shard);
        }
    }

    private static final EnvSpec SPEC =
            EnvSpec.of(ObservationSpace.vector(4), ActionSpace.discrete(2)).withTimeLimit(500);
    private static final double GRAVITY = 9.8;
    private static final double POLE_MASS = 0.1;
    private static final double PER_TOTAL_MASS = 1 / (1 + POLE_MASS);
    private static final double HALF_POLE = 0.5;
    private static final double FORCE = 10;
    private static final double STEP_SECONDS = 0.02;
    private static final double MAX_POSITION = 2.4;
    private static final double MAX_ANGLE = 12 * Math.TAU / 360;

    // Indices into the state. The spin is the pole's angular velocity.
    private static final int POSITION = 0;
    private static final int VELOCITY = 1;
    private static final int ANGLE = 2;
    private static final int SPIN = 3;

    private final boolean hideVelocities;
    private final float[] observation = new float[4];

    CartPole(boolean hideVelocities) {
        super(SPEC, 4, STEP_SECONDS);
        this.hideVelocities = hideVelocities;
    }

    @Override
    public void reset(Episode episode) {
        for (int i = 0; i < state.length; i++) state[i] = episode.random().nextDouble(-0.05, 0.05);
    }

    @Override
    public void step(Action action, Step step) {
        integrate(action);
        step.reward(1);
        if (hasFailed()) step.terminate();
    }

    /** Advances the state by one explicit Euler step. */
    void integrate(Action action) {
        double force = (2 * action.discrete() - 1) * FORCE;
        double spin = state[SPIN];
        double sin = Trig.sin(state[ANGLE]);
        double cos = Trig.cos(state[ANGLE]);
        double push = (force + POLE_MASS * HALF_POLE * spin * spin * sin) * PER_TOTAL_MASS;
        double angularAcceleration =
                (GRAVITY * sin - cos * push) / (HALF_POLE * (4.0 / 3 - POLE_MASS * PER_TOTAL_MASS * cos * cos));
        double acceleration = push - POLE_MASS * HALF_POLE * PER_TOTAL_MASS * angularAcceleration * cos;
        state[POSITION] += STEP_SECONDS * state[VELOCITY];
        state[VELOCITY] += STEP_SECONDS * acceleration;
        state[ANGLE] += STEP_SECONDS * spin;
        state[SPIN] += STEP_SECONDS * angularAcceleration;
    }

    boolean hasFailed() {
        return Math.abs(state[POSITION]) > MAX_POSITION || Math.abs(state[ANGLE]) > MAX_ANGLE;
    }

    @Override
    public void observe(Observation out) {
        observation[0] = (float) state[POSITION];
        observation[1] = hideVelocities ? 0 : (float) state[VELOCITY];
        observation[2] = (float) state[ANGLE];
        observation[3] = hideVelocities ? 0 : (float) state[SPIN];
        out.put(observation);
    }

    @Override
    public List<Solid> solids() {
        Point hinge = new Point(state[POSITION], 0, 0.36);
        Point railEnd = new Point(MAX_POSITION + 0.3, 0, 0.2);
        return List.of(
                Solid.floor(0),
                Solid.rod(new Point(-railEnd.x(), 0, railEnd.z()), railEnd, 0.02, ClassicShapes.DARK),
                ClassicShapes.box(Pose.at(-railEnd.x(), 0, 0.14), 0.04, 0.12, 0.14, ClassicShapes.DARK),
                ClassicShapes.box(Pose.at(railEnd.x(), 0, 0.14), 0.04, 0.12, 0.14, ClassicShapes.DARK),
                ClassicShapes.box(Pose.at(hinge.x(), 0, 0.22), 0.25, 0.13, 0.1, ClassicShapes.BODY),
                ClassicShapes.disc(hinge, 0.06, 0.07, ClassicShapes.DARK),
                Solid.rod(hinge, ClassicShapes.rodEnd(hinge, 2 * HALF_POLE, state[ANGLE]), 0.035, ClassicShapes.LIMB));
    }

    @Override
    public Camera camera() {
        return Camera.DEFAULT.orbit(4.2, -14, 90).lookingAt(new Point(0, 0, 0.65));
    }

    @Override
    public double spacing() {
        return 2 * MAX_POSITION + 1;
    }
}
