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
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Two hanging links with a motor only between them, after Sutton and Barto's book. Every step costs 1 until the tip is
 * a link's length above the pivot. Each link has a mass, a length and an inertia of 1, and its centre in the middle.
 */
public final class Acrobot implements Env, Saveable, Drawable {
    /** Provides {@code Acrobot-v1}. */
    public static final class Factory extends PlainFactory {
        public Factory() {
            super("Acrobot-v1", "Swing the tip of a two-link chain above a line.");
        }

        @Override
        Env newEnv() {
            return new Acrobot();
        }
    }

    private static final EnvSpec SPEC =
            EnvSpec.of(ObservationSpace.vector(6), ActionSpace.discrete(3)).withTimeLimit(500);
    private static final double GRAVITY = 9.8;
    private static final double SECONDS = 0.2;
    private static final Point PIVOT = new Point(0, 0, 2.2);
    private static final double MAX_SHOULDER_SPIN = 4 * Math.PI;
    private static final double MAX_ELBOW_SPIN = 9 * Math.PI;

    // The classic Runge-Kutta method: how far ahead each stage looks, and its share of the result.
    private static final double[] LOOK_AHEAD = {0, SECONDS / 2, SECONDS / 2, SECONDS};
    private static final double[] SHARE = {SECONDS / 6, SECONDS / 3, SECONDS / 3, SECONDS / 6};

    private static final int SHOULDER = 0;
    private static final int ELBOW = 1;
    private static final int SHOULDER_SPIN = 2;
    private static final int ELBOW_SPIN = 3;

    private final double[] state = new double[4];
    private final double[] ahead = new double[4];
    private final double[] slope = new double[4];
    private final double[] change = new double[4];
    private final float[] shown = new float[6];

    Acrobot() {}

    @Override
    public EnvSpec spec() {
        return SPEC;
    }

    @Override
    public void reset(Episode episode) {
        for (int i = 0; i < state.length; i++) state[i] = episode.random().nextDouble(-0.1, 0.1);
    }

    @Override
    public void step(Action action, Step step) {
        integrate(action.discrete() - 1);
        state[SHOULDER] = Trig.wrap(state[SHOULDER]);
        state[ELBOW] = Trig.wrap(state[ELBOW]);
        state[SHOULDER_SPIN] = Math.clamp(state[SHOULDER_SPIN], -MAX_SHOULDER_SPIN, MAX_SHOULDER_SPIN);
        state[ELBOW_SPIN] = Math.clamp(state[ELBOW_SPIN], -MAX_ELBOW_SPIN, MAX_ELBOW_SPIN);
        double tipHeight = -Trig.cos(state[SHOULDER]) - Trig.cos(state[SHOULDER] + state[ELBOW]);
        if (tipHeight > 1) {
            step.terminate();
        } else {
            step.reward(-1);
        }
    }

    private void integrate(double torque) {
        Arrays.fill(slope, 0);
        Arrays.fill(change, 0);
        for (int stage = 0; stage < SHARE.length; stage++) {
            for (int i = 0; i < state.length; i++) ahead[i] = state[i] + LOOK_AHEAD[stage] * slope[i];
            findSlopeAhead(torque);
            for (int i = 0; i < state.length; i++) change[i] += SHARE[stage] * slope[i];
        }
        for (int i = 0; i < state.length; i++) state[i] += change[i];
    }

    private void findSlopeAhead(double torque) {
        double shoulderSpin = ahead[SHOULDER_SPIN];
        double elbowSpin = ahead[ELBOW_SPIN];
        double sin = Trig.sin(ahead[ELBOW]);
        double cos = Trig.cos(ahead[ELBOW]);
        double shoulderInertia = 3.5 + cos;
        double elbowInertia = 1.25;
        double coupling = elbowInertia + 0.5 * cos;
        double forearmWeight = 0.5 * GRAVITY * Trig.sin(ahead[SHOULDER] + ahead[ELBOW]);
        double shoulderLoad = 1.5 * GRAVITY * Trig.sin(ahead[SHOULDER])
                + forearmWeight
                - (0.5 * elbowSpin + shoulderSpin) * elbowSpin * sin;
        double elbowLoad = forearmWeight + 0.5 * shoulderSpin * shoulderSpin * sin;
        double ratio = coupling / shoulderInertia;
        slope[SHOULDER] = shoulderSpin;
        slope[ELBOW] = elbowSpin;
        slope[ELBOW_SPIN] = (torque + ratio * shoulderLoad - elbowLoad) / (elbowInertia - ratio * coupling);
        slope[SHOULDER_SPIN] = -(coupling * slope[ELBOW_SPIN] + shoulderLoad) / shoulderInertia;
    }

    @Override
    public void observe(Observation out) {
        shown[0] = (float) Trig.cos(state[SHOULDER]);
        shown[1] = (float) Trig.sin(state[SHOULDER]);
        shown[2] = (float) Trig.cos(state[ELBOW]);
        shown[3] = (float) Trig.sin(state[ELBOW]);
        shown[4] = (float) state[SHOULDER_SPIN];
        shown[5] = (float) state[ELBOW_SPIN];
        out.put(shown);
    }

    @Override
    public List<Solid> solids() {
        Point elbow = Props.swung(PIVOT, 1, Math.PI - state[SHOULDER]);
        Point wrist = elbow.plus(new Point(0, -0.14, 0));
        List<Solid> solids = new ArrayList<>(Props.stand(PIVOT, 0.06));
        solids.add(Solid.rod(PIVOT, elbow, 0.07, Props.BODY));
        solids.add(Props.disc(elbow.plus(new Point(0, -0.07, 0)), 0.1, 0.15, Props.DARK));
        solids.add(Solid.rod(wrist, Props.swung(wrist, 1, Math.PI - state[SHOULDER] - state[ELBOW]), 0.07, Props.LIMB));
        return solids;
    }

    /** The height that the tip must reach. */
    @Override
    public List<Overlay> overlays() {
        return List.of(Overlay.box(Pose.at(0, 0, PIVOT.z() + 1), 2, 0.01, 0.01).colored(Props.GOAL));
    }

    @Override
    public Camera camera() {
        return Camera.DEFAULT.orbit(6.4, -12, 102).lookingAt(new Point(0, 0, 2.05));
    }

    @Override
    public double spacing() {
        return 4.5;
    }

    @Override
    public double stepSeconds() {
        return SECONDS;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (double value : state) out.writeDouble(value);
    }

    @Override
    public void load(DataInput in) throws IOException {
        for (int i = 0; i < state.length; i++) state[i] = in.readDouble();
    }
}
