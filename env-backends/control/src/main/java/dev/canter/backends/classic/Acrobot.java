package dev.canter.backends.classic;

import dev.canter.env.Action;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.math.Trig;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The acrobot of Sutton and Barto's book: two hanging links with a motor only at the joint between them. Every step
 * costs 1 until the tip is one link's length above the pivot. Each link has a mass, a length and an inertia of 1, and
 * its centre of mass in the middle.
 */
public final class Acrobot extends ClassicEnv {
    /** Provides {@code Acrobot-v1}. */
    public static final class Factory extends PlainFactory {
        public Factory() {
            super("Acrobot-v1", "Swing the tip of a two-link chain above a line.", Acrobot::new);
        }
    }

    private static final EnvSpec SPEC =
            EnvSpec.of(ObservationSpace.vector(6), ActionSpace.discrete(3)).withTimeLimit(500);
    private static final double GRAVITY = 9.8;
    private static final double STEP_SECONDS = 0.2;
    private static final Point PIVOT = new Point(0, 0, 2.2);
    private static final double MAX_SHOULDER_SPIN = 4 * Math.PI;
    private static final double MAX_ELBOW_SPIN = 9 * Math.PI;

    // Fourth-order Runge-Kutta: the time within the step at which each stage is evaluated, and its weight.
    private static final double[] STAGE_TIME = {0, STEP_SECONDS / 2, STEP_SECONDS / 2, STEP_SECONDS};
    private static final double[] STAGE_WEIGHT = {STEP_SECONDS / 6, STEP_SECONDS / 3, STEP_SECONDS / 3, STEP_SECONDS / 6
    };

    // Indices into the state: two angles, and their angular velocities.
    private static final int SHOULDER = 0;
    private static final int ELBOW = 1;
    private static final int SHOULDER_SPIN = 2;
    private static final int ELBOW_SPIN = 3;

    private final double[] stageState = new double[4];
    private final double[] slope = new double[4];
    private final double[] change = new double[4];
    private final float[] observation = new float[6];

    Acrobot() {
        super(SPEC, 4, STEP_SECONDS);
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
        for (int stage = 0; stage < STAGE_WEIGHT.length; stage++) {
            for (int i = 0; i < state.length; i++) stageState[i] = state[i] + STAGE_TIME[stage] * slope[i];
            computeSlope(torque);
            for (int i = 0; i < state.length; i++) change[i] += STAGE_WEIGHT[stage] * slope[i];
        }
        for (int i = 0; i < state.length; i++) state[i] += change[i];
    }

    /** Sets {@code slope} to the time derivative of {@code stageState}. */
    private void computeSlope(double torque) {
        double shoulderSpin = stageState[SHOULDER_SPIN];
        double elbowSpin = stageState[ELBOW_SPIN];
        double sin = Trig.sin(stageState[ELBOW]);
        double cos = Trig.cos(stageState[ELBOW]);
        double shoulderInertia = 3.5 + cos;
        double elbowInertia = 1.25;
        double coupling = elbowInertia + 0.5 * cos;
        double forearmWeight = 0.5 * GRAVITY * Trig.sin(stageState[SHOULDER] + stageState[ELBOW]);
        double shoulderLoad = 1.5 * GRAVITY * Trig.sin(stageState[SHOULDER])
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
        observation[0] = (float) Trig.cos(state[SHOULDER]);
        observation[1] = (float) Trig.sin(state[SHOULDER]);
        observation[2] = (float) Trig.cos(state[ELBOW]);
        observation[3] = (float) Trig.sin(state[ELBOW]);
        observation[4] = (float) state[SHOULDER_SPIN];
        observation[5] = (float) state[ELBOW_SPIN];
        out.put(observation);
    }

    @Override
    public List<Solid> solids() {
        Point elbow = ClassicShapes.rodEnd(PIVOT, 1, Math.PI - state[SHOULDER]);
        Point wrist = elbow.plus(new Point(0, -0.14, 0));
        List<Solid> solids = new ArrayList<>(ClassicShapes.stand(PIVOT, 0.06));
        solids.add(Solid.rod(PIVOT, elbow, 0.07, ClassicShapes.BODY));
        solids.add(ClassicShapes.disc(elbow.plus(new Point(0, -0.07, 0)), 0.1, 0.15, ClassicShapes.DARK));
        solids.add(Solid.rod(
                wrist,
                ClassicShapes.rodEnd(wrist, 1, Math.PI - state[SHOULDER] - state[ELBOW]),
                0.07,
                ClassicShapes.LIMB));
        return solids;
    }

    /** Marks the height that the tip must reach. */
    @Override
    public List<Overlay> overlays() {
        return List.of(Overlay.box(Pose.at(0, 0, PIVOT.z() + 1), 2, 0.01, 0.01).colored(ClassicShapes.GOAL));
    }

    @Override
    public Camera camera() {
        return Camera.DEFAULT.orbit(6.4, -12, 102).lookingAt(new Point(0, 0, 2.05));
    }

    @Override
    public double spacing() {
        return 4.5;
    }
}
