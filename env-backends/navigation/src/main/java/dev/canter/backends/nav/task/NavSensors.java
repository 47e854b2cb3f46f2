package dev.canter.backends.nav.task;

import dev.canter.backends.nav.floor.Body;
import dev.canter.backends.nav.floor.Mover;
import dev.canter.backends.nav.floor.Spot;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.common.internal.Trig;
import dev.canter.env.Observation;
import dev.canter.env.space.Group;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out the observations, with Habitat's signs: angles are positive to the left, and offsets to the right. */
final class NavSensors {
    private final SenseSettings settings;
    private final List<Group> groups;
    private final Cameras cameras;
    private final @Nullable Mover feeler;
    private final float[] goal;
    private final float[] gps;
    private final float[] single = new float[1];
    private final int[] category = new int[1];

    NavSensors(SenseSettings settings, Body body) {
        this.settings = settings;
        groups = settings.sensors().stream().map(settings::group).toList();
        cameras = new Cameras(settings);
        feeler = settings.sensors().contains(SenseSettings.Sensor.PROXIMITY)
                ? new Mover(body, settings.maxDetectionRadius())
                : null;
        goal = new float[settings.goalDimensions()];
        gps = new float[settings.gpsDimensions()];
    }

    void observe(ActiveEpisode trip, Walker walker, Observation out) {
        cameras.shoot(trip.scene(), walker);
        Spot spot = walker.spot();
        for (int i = 0; i < groups.size(); i++) {
            String name = groups.get(i).name();
            switch (settings.sensors().get(i)) {
                case POINTGOAL_WITH_GPS_COMPASS -> out.put(name, goalFrom(trip, spot, walker.yaw()));
                case POINTGOAL -> out.put(name, goalFrom(trip, trip.start(), trip.yaw()));
                case GPS -> out.put(name, seenFrom(trip.start(), trip.yaw(), spot.x(), spot.y(), spot.z(), false, gps));
                case COMPASS -> out.put(name, single(Trig.wrap(walker.yaw() - trip.yaw())));
                case HEADING -> out.put(name, single(walker.yaw()));
                case PROXIMITY ->
                    out.put(
                            name,
                            single(Objects.requireNonNull(feeler)
                                    .clearance(trip.floor(), spot, settings.maxDetectionRadius())));
                case OBJECTGOAL -> {
                    category[0] = trip.category();
                    out.put(name, category);
                }
                case RGB -> out.put(name, cameras.rgb());
                case DEPTH -> out.put(name, cameras.depth());
            }
        }
    }

    private float[] single(double value) {
        single[0] = (float) value;
        return single;
    }

    private float[] goalFrom(ActiveEpisode trip, Spot spot, double yaw) {
        boolean polar = settings.goalFormat() == SenseSettings.GoalFormat.POLAR;
        return seenFrom(spot, yaw, trip.goalX(), trip.goalY(), trip.goalZ(), polar, goal);
    }

    private static float[] seenFrom(Spot spot, double yaw, double x, double y, double z, boolean polar, float[] out) {
        double sin = Trig.sin(yaw);
        double cos = Trig.cos(yaw);
        double forward = -sin * (x - spot.x()) - cos * (z - spot.z());
        double right = cos * (x - spot.x()) - sin * (z - spot.z());
        double up = out.length == 3 ? y - spot.y() : 0;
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
