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
import java.util.List;

/**
 * A car in a valley, whose engine is too weak to climb out without rocking back and forth. In the discrete task it
 * pushes left, coasts or pushes right, and every step costs 1. In the continuous task it has a throttle: arriving earns
 * 100, and every step costs a tenth of the throttle's square.
 */
public final class MountainCar extends ClassicEnv {
    /** Provides {@code MountainCar-v0}. */
    public static final class Factory extends PlainFactory {
        public Factory() {
            super(
                    "MountainCar-v0",
                    "Rock a weak car out of a valley, in as few steps as possible.",
                    () -> new MountainCar(false));
        }
    }

    /** Provides {@code MountainCarContinuous-v0}. */
    public static final class ContinuousFactory extends PlainFactory {
        public ContinuousFactory() {
            super(
                    "MountainCarContinuous-v0",
                    "Rock a weak car out of a valley, with as little effort as possible.",
                    () -> new MountainCar(true));
        }
    }

    private static final EnvSpec DISCRETE_SPEC =
            EnvSpec.of(ObservationSpace.vector(2), ActionSpace.discrete(3)).withTimeLimit(200);
    private static final EnvSpec CONTINUOUS_SPEC = EnvSpec.of(
                    ObservationSpace.vector(2), ActionSpace.continuous(1, -1, 1))
            .withTimeLimit(999);
    private static final double DISCRETE_POWER = 0.001;
    private static final double CONTINUOUS_POWER = 0.0015;
    private static final double LEFT_WALL = -1.2;
    private static final double RIGHT_EDGE = 0.6;
    private static final double MAX_SPEED = 0.07;
    private static final double GRAVITY = 0.0025;

    /** The dynamics have no unit of time, so this only sets the speed of playback. */
    private static final double STEP_SECONDS = 1 / 30.0;

    // Indices into the state.
    private static final int POSITION = 0;
    private static final int VELOCITY = 1;

    private final boolean continuous;
    private final double goal;
    private final float[] observation = new float[2];

    MountainCar(boolean continuous) {
        super(continuous ? CONTINUOUS_SPEC : DISCRETE_SPEC, 2, STEP_SECONDS);
        this.continuous = continuous;
        goal = continuous ? 0.45 : 0.5;
    }

    @Override
    public void reset(Episode episode) {
        state[POSITION] = episode.random().nextDouble(-0.6, -0.4);
        state[VELOCITY] = 0;
    }

    @Override
    public void step(Action action, Step step) {
        double throttle = continuous ? action.continuous() : action.discrete() - 1;
        integrate(Math.clamp(throttle, -1, 1) * (continuous ? CONTINUOUS_POWER : DISCRETE_POWER));
        boolean arrived = state[POSITION] >= goal && state[VELOCITY] >= 0;
        if (arrived) step.terminate();
        step.reward(continuous ? (arrived ? 100 : 0) - 0.1 * throttle * throttle : -1);
    }

    private void integrate(double engineAcceleration) {
        double acceleration = engineAcceleration - GRAVITY * Trig.cos(3 * state[POSITION]);
        state[VELOCITY] = Math.clamp(state[VELOCITY] + acceleration, -MAX_SPEED, MAX_SPEED);
        state[POSITION] = Math.clamp(state[POSITION] + state[VELOCITY], LEFT_WALL, RIGHT_EDGE);
        if (state[POSITION] == LEFT_WALL && state[VELOCITY] < 0) state[VELOCITY] = 0;
    }

    @Override
    public void observe(Observation out) {
        observation[0] = (float) state[POSITION];
        observation[1] = (float) state[VELOCITY];
        out.put(observation);
    }

    @Override
    public List<Solid> solids() {
        return MountainCarSolids.of(state[POSITION], goal);
    }

    @Override
    public Camera camera() {
        return Camera.DEFAULT.orbit(2.1, -18, 98).lookingAt(new Point(-0.3, 0, 0.52));
    }
}
