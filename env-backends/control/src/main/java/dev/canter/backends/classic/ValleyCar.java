package dev.canter.backends.classic;

import dev.canter.common.internal.Trig;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Solid;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** A car in a valley, whose engine is too weak to climb out without rocking back and forth. */
abstract class ValleyCar implements Env, Saveable, Drawable {
    private static final double LEFT_WALL = -1.2;
    private static final double RIGHT_EDGE = 0.6;
    private static final double MAX_SPEED = 0.07;
    private static final double GRAVITY = 0.0025;

    private final float[] shown = new float[2];
    private final double goal;
    private double position;
    private double velocity;

    ValleyCar(double goal) {
        this.goal = goal;
    }

    /** Moves on by one step, and tells whether the car has reached its goal and is not rolling back. */
    final boolean drive(double acceleration) {
        velocity = Math.clamp(velocity + (acceleration - GRAVITY * Trig.cos(3 * position)), -MAX_SPEED, MAX_SPEED);
        position = Math.clamp(position + velocity, LEFT_WALL, RIGHT_EDGE);
        if (position == LEFT_WALL && velocity < 0) velocity = 0;
        return position >= goal && velocity >= 0;
    }

    @Override
    public final void reset(Episode episode) {
        position = episode.random().nextDouble(-0.6, -0.4);
        velocity = 0;
    }

    @Override
    public final void observe(Observation out) {
        shown[0] = (float) position;
        shown[1] = (float) velocity;
        out.put(shown);
    }

    @Override
    public final List<Solid> solids() {
        return Valley.solids(position, goal);
    }

    @Override
    public final Camera camera() {
        return Valley.CAMERA;
    }

    @Override
    public final void save(DataOutput out) throws IOException {
        out.writeDouble(position);
        out.writeDouble(velocity);
    }

    @Override
    public final void load(DataInput in) throws IOException {
        position = in.readDouble();
        velocity = in.readDouble();
    }
}
