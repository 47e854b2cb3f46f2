package dev.canter.backends.nav.task;

import dev.canter.backends.nav.floor.AgentBody;
import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.FloorMover;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.env.Observation;
import dev.canter.env.math.Trig;
import dev.canter.env.space.Group;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Computes the observations, with Habitat's signs: angles are positive to the left, and offsets to the right. */
final class NavSensors {
    private final SenseSettings settings;
    private final List<Group> groups;
    private final AgentCameras cameras;
    private final @Nullable FloorMover proximityFinder;
    private final float[] goal;
    private final float[] gps;
    private final float[] scalar = new float[1];
    private final int[] objectId = new int[1];

    NavSensors(SenseSettings settings, AgentBody body) {
        this.settings = settings;
        groups = settings.sensors().stream().map(settings::group).toList();
        cameras = new AgentCameras(settings);
        proximityFinder = settings.sensors().contains(SenseSettings.Sensor.PROXIMITY)
                ? new FloorMover(body, settings.maxDetectionRadius())
                : null;
        goal = new float[settings.goalDimensions()];
        gps = new float[settings.gpsDimensions()];
    }

    void observe(ActiveEpisode episode, AgentMotion agent, Observation out) {
        cameras.render(episode.scene(), agent);
        FloorPoint position = agent.position();
        for (int i = 0; i < groups.size(); i++) {
            String name = groups.get(i).name();
            switch (settings.sensors().get(i)) {
                case POINTGOAL_WITH_GPS_COMPASS -> out.put(name, goalFrom(episode, position, agent.yaw()));
                case POINTGOAL -> out.put(name, goalFrom(episode, episode.start(), episode.startYaw()));
                case GPS -> out.put(name, gps(episode, position));
                case COMPASS -> out.put(name, scalar(Trig.wrap(agent.yaw() - episode.startYaw())));
                case HEADING -> out.put(name, scalar(agent.yaw()));
                case PROXIMITY -> out.put(name, scalar(proximity(episode.floor(), position)));
                case OBJECTGOAL -> {
                    objectId[0] = episode.objectId();
                    out.put(name, objectId);
                }
                case RGB -> out.put(name, cameras.rgb());
                case DEPTH -> out.put(name, cameras.depth());
            }
        }
    }

    private double proximity(Floor floor, FloorPoint position) {
        return Objects.requireNonNull(proximityFinder).clearance(floor, position, settings.maxDetectionRadius());
    }

    private float[] gps(ActiveEpisode episode, FloorPoint position) {
        return relative(episode.start(), episode.startYaw(), position.x(), position.y(), position.z(), false, gps);
    }

    private float[] scalar(double value) {
        scalar[0] = (float) value;
        return scalar;
    }

    private float[] goalFrom(ActiveEpisode episode, FloorPoint position, double yaw) {
        boolean polar = settings.goalFormat() == SenseSettings.GoalFormat.POLAR;
        return relative(position, yaw, episode.goalX(), episode.goalY(), episode.goalZ(), polar, goal);
    }

    /** Writes a point in the frame of a pose. The length of {@code out} says whether height is included. */
    private static float[] relative(
            FloorPoint from, double yaw, double x, double y, double z, boolean polar, float[] out) {
        double sin = Trig.sin(yaw);
        double cos = Trig.cos(yaw);
        double forward = -sin * (x - from.x()) - cos * (z - from.z());
        double right = cos * (x - from.x()) - sin * (z - from.z());
        double up = out.length == 3 ? y - from.y() : 0;
        if (polar) {
            double length = Math.sqrt(forward * forward + right * right + up * up);
            out[0] = (float) length;
            out[1] = length == 0 ? 0 : (float) -StrictMath.atan2(right, forward);
            if (out.length == 3) out[2] = (float) StrictMath.acos(length == 0 ? 0 : Math.clamp(up / length, -1, 1));
        } else if (out.length == 3) {
            out[0] = (float) right;
            out[1] = (float) up;
            out[2] = (float) -forward;
        } else {
            out[0] = (float) forward;
            out[1] = (float) right;
        }
        return out;
    }
}
