package dev.canter.backends.classic;

import dev.canter.common.internal.Trig;
import dev.canter.config.Setting;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.random.RandomGenerator;

/** A pole hinged on a cart, which is pushed left or right. Every step earns 1, until it tilts or rolls too far. */
public final class CartPole implements Env, Saveable, Drawable {
    /** The {@code env.*} settings of this task. */
    public record Parameters(
            @Setting(value = "false", fixed = true, doc = "Shows both velocities as 0, so that a policy needs memory.")
            boolean hideVelocities) {}

    /** Provides {@code CartPole-v1}. */
    public static final class Factory implements EnvFactory<Parameters> {
        @Override
        public String name() {
            return "CartPole-v1";
        }

        @Override
        public boolean isFast() {
            return true;
        }

        @Override
        public String description() {
            return "Balance a pole on a cart.";
        }

        @Override
        public Class<Parameters> parameterType() {
            return Parameters.class;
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
    private static final double SECONDS = 0.02;
    private static final double MAX_POSITION = 2.4;
    private static final double MAX_ANGLE = 12 * Math.TAU / 360;

    private final boolean hideVelocities;
    private final float[] shown = new float[4];
    private double position;
    private double velocity;
    private double angle;
    private double spin;

    CartPole(boolean hideVelocities) {
        this.hideVelocities = hideVelocities;
    }

    @Override
    public EnvSpec spec() {
        return SPEC;
    }

    @Override
    public void reset(Episode episode) {
        RandomGenerator random = episode.random();
        position = random.nextDouble(-0.05, 0.05);
        velocity = random.nextDouble(-0.05, 0.05);
        angle = random.nextDouble(-0.05, 0.05);
        spin = random.nextDouble(-0.05, 0.05);
    }

    @Override
    public void step(Action action, Step step) {
        push(action);
        step.reward(1);
        if (hasFailed()) step.terminate();
    }

    void push(Action action) {
        double force = (2 * action.discrete() - 1) * FORCE;
        double sin = Trig.sin(angle);
        double cos = Trig.cos(angle);
        double push = (force + POLE_MASS * HALF_POLE * spin * spin * sin) * PER_TOTAL_MASS;
        double angularAcceleration =
                (GRAVITY * sin - cos * push) / (HALF_POLE * (4.0 / 3 - POLE_MASS * PER_TOTAL_MASS * cos * cos));
        double acceleration = push - POLE_MASS * HALF_POLE * PER_TOTAL_MASS * angularAcceleration * cos;
        position += SECONDS * velocity;
        velocity += SECONDS * acceleration;
        angle += SECONDS * spin;
        spin += SECONDS * angularAcceleration;
    }

    boolean hasFailed() {
        return Math.abs(position) > MAX_POSITION || Math.abs(angle) > MAX_ANGLE;
    }

    @Override
    public void observe(Observation out) {
        shown[0] = (float) position;
        shown[1] = hideVelocities ? 0 : (float) velocity;
        shown[2] = (float) angle;
        shown[3] = hideVelocities ? 0 : (float) spin;
        out.put(shown);
    }

    @Override
    public List<Solid> solids() {
        Point hinge = new Point(position, 0, 0.36);
        Point end = new Point(MAX_POSITION + 0.3, 0, 0.2);
        return List.of(
                Solid.floor(0),
                Solid.rod(new Point(-end.x(), 0, end.z()), end, 0.02, Props.DARK),
                Props.box(Pose.at(-end.x(), 0, 0.14), 0.04, 0.12, 0.14, Props.DARK),
                Props.box(Pose.at(end.x(), 0, 0.14), 0.04, 0.12, 0.14, Props.DARK),
                Props.box(Pose.at(position, 0, 0.22), 0.25, 0.13, 0.1, Props.BODY),
                Props.disc(hinge, 0.06, 0.07, Props.DARK),
                Solid.rod(hinge, Props.swung(hinge, 2 * HALF_POLE, angle), 0.035, Props.LIMB));
    }

    @Override
    public Camera camera() {
        return Camera.DEFAULT.orbit(4.2, -14, 90).lookingAt(new Point(0, 0, 0.65));
    }

    @Override
    public double spacing() {
        return 2 * MAX_POSITION + 1;
    }

    @Override
    public double stepSeconds() {
        return SECONDS;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeDouble(position);
        out.writeDouble(velocity);
        out.writeDouble(angle);
        out.writeDouble(spin);
    }

    @Override
    public void load(DataInput in) throws IOException {
        position = in.readDouble();
        velocity = in.readDouble();
        angle = in.readDouble();
        spin = in.readDouble();
    }
}
