package dev.canter.backends.nav.task;

import dev.canter.backends.nav.floor.Mover;
import dev.canter.backends.nav.floor.Spot;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** Agents that need no training, against which tasks and policies are measured. */
final class Pilots {
    private static final int STOP = 0;
    private static final int FORWARD = 1;
    private static final int LEFT = 2;
    private static final int RIGHT = 3;

    private record Pose(Spot spot, int heading, double cost, double distance, Pose before) {}

    private Pilots() {}

    /** Turns towards the goal and walks, whatever is in the way. */
    static int seekGoal(float[] polarGoal, NavigationSettings settings) {
        if (polarGoal[0] < settings.score().successDistance()) return STOP;
        if (Math.abs(polarGoal[1]) <= Math.toRadians(settings.motion().turnAngle()) * 0.75) return FORWARD;
        return polarGoal[1] > 0 ? LEFT : RIGHT;
    }

    /** The actions that follow the shortest path, from a best-first search over the agent's own moves. */
    static List<Integer> followShortestPath(ActiveEpisode trip, NavigationSettings settings) {
        MotionSettings motion = settings.motion();
        int headings = (int) Math.round(360 / motion.turnAngle());
        var mover = new Mover(settings.body(), motion.forwardStepSize());
        var open = new PriorityQueue<Pose>(Comparator.comparingDouble(pose -> pose.cost() + 1.5 * pose.distance()));
        open.add(new Pose(trip.start().copy(), 0, 0, trip.distanceFrom(trip.start()), null));
        Set<List<Long>> reached = new HashSet<>();
        while (open.element().distance() >= settings.score().successDistance() - 1e-6) {
            Pose pose = open.remove();
            for (int turns = -(headings - 1) / 2; turns <= headings / 2; turns++) {
                double yaw = trip.yaw() + Math.toRadians((pose.heading() + turns) * motion.turnAngle());
                Spot next = pose.spot().copy();
                double step = motion.forwardStepSize();
                mover.move(trip.floor(), next, -Math.sin(yaw) * step, -Math.cos(yaw) * step, motion.allowSliding());
                if (!reached.add(
                        List.of(Math.round(40 * next.x()), Math.round(4 * next.y()), Math.round(40 * next.z())))) {
                    continue;
                }
                double moved = next.distanceTo(pose.spot());
                double cost = pose.cost() + moved + 0.02 + 0.004 * Math.abs(turns);
                open.add(new Pose(
                        next, pose.heading() + turns, cost, trip.distanceFrom(next, pose.distance(), moved), pose));
            }
        }
        List<Integer> actions = new ArrayList<>(List.of(STOP));
        for (Pose pose = open.element(); pose.before() != null; pose = pose.before()) {
            int turns = pose.heading() - pose.before().heading();
            actions.add(FORWARD);
            actions.addAll(Collections.nCopies(Math.abs(turns), turns > 0 ? LEFT : RIGHT));
        }
        return actions.reversed();
    }
}
