package dev.canter.backends.nav.task;

import dev.canter.backends.nav.floor.AgentBody;
import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.FloorMover;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.env.Action;
import dev.canter.env.math.Trig;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** Holds the agent's pose, and applies actions to it. At a yaw of 0 it looks along -z, and turning left adds yaw. */
final class AgentMotion {
    /** A move is a collision if its squared length falls short by more than this, as in Habitat. */
    private static final double COLLISION_TOLERANCE = 1e-5;

    private final MotionSettings settings;
    private final FloorMover mover;
    private final FloorPoint position = new FloorPoint();
    private final FloorPoint before = new FloorPoint();
    private double yaw;
    private double tilt;
    private boolean stopped;
    private boolean collided;

    AgentMotion(MotionSettings settings, AgentBody body) {
        this.settings = settings;
        double reach = settings.isContinuous() ? settings.velocity().longestStep() : settings.forwardStepSize();
        mover = new FloorMover(body, reach);
    }

    void begin(ActiveEpisode episode) {
        position.set(episode.start());
        yaw = Trig.wrap(episode.startYaw());
        tilt = 0;
    }

    void act(Action action, Floor floor) {
        before.set(position);
        stopped = false;
        collided = false;
        switch (settings.actions().get(settings.isContinuous() ? 0 : action.discrete())) {
            case STOP -> stopped = true;
            case MOVE_FORWARD -> advance(floor, settings.forwardStepSize());
            case TURN_LEFT -> turn(settings.turnAngle());
            case TURN_RIGHT -> turn(-settings.turnAngle());
            case LOOK_UP -> tilt += Math.toRadians(settings.tiltAngle());
            case LOOK_DOWN -> tilt -= Math.toRadians(settings.tiltAngle());
            case VELOCITY_CONTROL -> applyVelocity(floor, action.continuous(0), action.continuous(1));
        }
    }

    FloorPoint position() {
        return position;
    }

    double yaw() {
        return yaw;
    }

    double tilt() {
        return tilt;
    }

    /** The distance covered by the last action. {@link #stopped()} and {@link #collided()} describe that action too. */
    double moved() {
        return position.distanceTo(before);
    }

    boolean stopped() {
        return stopped;
    }

    boolean collided() {
        return collided;
    }

    void save(DataOutput out) throws IOException {
        position.save(out);
        out.writeDouble(yaw);
        out.writeDouble(tilt);
    }

    void load(DataInput in) throws IOException {
        position.load(in);
        yaw = in.readDouble();
        tilt = in.readDouble();
    }

    private void applyVelocity(Floor floor, double linear, double angular) {
        MotionSettings.Velocity velocity = settings.velocity();
        double speed = scale(velocity.linVelRange(), linear);
        double turnRate = scale(velocity.angVelRange(), angular);
        stopped = Math.abs(speed) < velocity.minAbsLinSpeed() && Math.abs(turnRate) < velocity.minAbsAngSpeed();
        if (stopped) return;
        advance(floor, speed * velocity.timeStep());
        turn(turnRate * velocity.timeStep());
    }

    /** Maps an action value from -1 to 1 onto a range. */
    private static double scale(List<Double> range, double value) {
        return range.getFirst() + (Math.clamp(value, -1, 1) + 1) / 2 * (range.getLast() - range.getFirst());
    }

    private void advance(Floor floor, double metres) {
        mover.move(floor, position, -Trig.sin(yaw) * metres, -Trig.cos(yaw) * metres, settings.allowSliding());
        collided = moved() * moved() + COLLISION_TOLERANCE < metres * metres;
    }

    private void turn(double degrees) {
        yaw = Trig.wrap(yaw + Math.toRadians(degrees));
    }
}
