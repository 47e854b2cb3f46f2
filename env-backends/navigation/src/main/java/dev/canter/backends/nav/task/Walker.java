package dev.canter.backends.nav.task;

import dev.canter.backends.nav.floor.Body;
import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.Mover;
import dev.canter.backends.nav.floor.Spot;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.common.internal.Trig;
import dev.canter.env.Action;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/**
 * The agent's pose, and what its actions do to it. It looks along -z at a yaw of 0, and turning left adds to the yaw.
 */
final class Walker {
    /** By how much the square of a move may fall short without being a collision, as in Habitat. */
    private static final double SHORTFALL = 1e-5;

    private final MotionSettings settings;
    private final Mover mover;
    private final Spot spot = new Spot();
    private final Spot before = new Spot();
    private double yaw;
    private double tilt;
    private boolean stopped;
    private boolean collided;

    Walker(MotionSettings settings, Body body) {
        this.settings = settings;
        mover = new Mover(
                body, settings.isContinuous() ? settings.velocity().longestStep() : settings.forwardStepSize());
    }

    void begin(ActiveEpisode trip) {
        spot.set(trip.start());
        yaw = Trig.wrap(trip.yaw());
        tilt = 0;
    }

    void act(Action action, Floor floor) {
        before.set(spot);
        stopped = false;
        collided = false;
        switch (settings.actions().get(settings.isContinuous() ? 0 : action.discrete())) {
            case STOP -> stopped = true;
            case MOVE_FORWARD -> advance(floor, settings.forwardStepSize());
            case TURN_LEFT -> turn(settings.turnAngle());
            case TURN_RIGHT -> turn(-settings.turnAngle());
            case LOOK_UP -> tilt += Math.toRadians(settings.tiltAngle());
            case LOOK_DOWN -> tilt -= Math.toRadians(settings.tiltAngle());
            case VELOCITY_CONTROL -> drive(floor, action.continuous(0), action.continuous(1));
        }
    }

    Spot spot() {
        return spot;
    }

    double yaw() {
        return yaw;
    }

    double tilt() {
        return tilt;
    }

    /** In the last action, as are the next two. */
    double moved() {
        return spot.distanceTo(before);
    }

    boolean stopped() {
        return stopped;
    }

    boolean collided() {
        return collided;
    }

    void save(DataOutput out) throws IOException {
        spot.save(out);
        out.writeDouble(yaw);
        out.writeDouble(tilt);
    }

    void load(DataInput in) throws IOException {
        spot.load(in);
        yaw = in.readDouble();
        tilt = in.readDouble();
    }

    private void drive(Floor floor, double linear, double angular) {
        MotionSettings.Velocity velocity = settings.velocity();
        double speed = within(velocity.linVelRange(), linear);
        double spin = within(velocity.angVelRange(), angular);
        stopped = Math.abs(speed) < velocity.minAbsLinSpeed() && Math.abs(spin) < velocity.minAbsAngSpeed();
        if (stopped) return;
        advance(floor, speed * velocity.timeStep());
        turn(spin * velocity.timeStep());
    }

    private static double within(List<Double> range, double value) {
        return range.getFirst() + (Math.clamp(value, -1, 1) + 1) / 2 * (range.getLast() - range.getFirst());
    }

    private void advance(Floor floor, double metres) {
        mover.move(floor, spot, -Trig.sin(yaw) * metres, -Trig.cos(yaw) * metres, settings.allowSliding());
        collided = moved() * moved() + SHORTFALL < metres * metres;
    }

    private void turn(double degrees) {
        yaw = Trig.wrap(yaw + Math.toRadians(degrees));
    }
}
