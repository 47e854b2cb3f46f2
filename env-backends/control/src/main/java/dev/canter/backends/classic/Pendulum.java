package dev.canter.backends.classic;

import dev.canter.common.internal.Trig;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Step;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Solid;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A rod on a motor too weak to lift it directly. Steps cost its angle from upright, its speed and the torque. */
public final class Pendulum implements Env, Saveable, Drawable {
    /** Provides {@code Pendulum-v1}. */
    public static final class Factory extends PlainFactory {
        public Factory() {
            super("Pendulum-v1", "Swing a pendulum up and hold it there.");
        }

        @Override
        Env newEnv() {
            return new Pendulum();
        }
    }

    private static final float MAX_TORQUE = 2;
    private static final EnvSpec SPEC = EnvSpec.of(
                    ObservationSpace.vector(3), ActionSpace.continuous(1, -MAX_TORQUE, MAX_TORQUE))
            .withTimeLimit(200);
    private static final double GRAVITY = 10;
    private static final double MAX_SPIN = 8;
    private static final double SECONDS = 0.05;
    private static final Point PIVOT = new Point(0, 0, 1.2);

    private final float[] shown = new float[3];
    private double angle;
    private double spin;

    /** The sine of the angle, which both the observation and the next step need. */
    private double sin;

    Pendulum() {}

    @Override
    public EnvSpec spec() {
        return SPEC;
    }

    @Override
    public void reset(Episode episode) {
        turnTo(episode.random().nextDouble(-Math.PI, Math.PI));
        spin = episode.random().nextDouble(-1, 1);
    }

    @Override
    public void step(Action action, Step step) {
        double torque = Math.clamp(action.continuous(), -MAX_TORQUE, MAX_TORQUE);
        step.reward(-(angle * angle + 0.1 * spin * spin + 0.001 * torque * torque));
        // A uniform rod of 1 kg and 1 m has an inertia of 1/3 about its end.
        spin = Math.clamp(spin + (1.5 * GRAVITY * sin + 3 * torque) * SECONDS, -MAX_SPIN, MAX_SPIN);
        turnTo(Trig.wrap(angle + spin * SECONDS));
    }

    private void turnTo(double next) {
        angle = next;
        sin = Trig.sin(next);
    }

    @Override
    public void observe(Observation out) {
        shown[0] = (float) Trig.cos(angle);
        shown[1] = (float) sin;
        shown[2] = (float) spin;
        out.put(shown);
    }

    @Override
    public List<Solid> solids() {
        List<Solid> solids = new ArrayList<>(Props.stand(PIVOT, 0.04));
        solids.add(Props.disc(PIVOT, 0.09, 0.065, Props.BODY));
        solids.add(Solid.rod(PIVOT, Props.swung(PIVOT, 1, -angle), 0.055, Props.LIMB));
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
    public double stepSeconds() {
        return SECONDS;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeDouble(angle);
        out.writeDouble(spin);
    }

    @Override
    public void load(DataInput in) throws IOException {
        turnTo(in.readDouble());
        spin = in.readDouble();
    }
}
