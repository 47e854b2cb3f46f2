package dev.canter.backends.nav.task;

import dev.canter.backends.nav.floor.FloorMover;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** Agents that need no training, against which tasks and policies are measured. */
final class BaselineAgents {
    private static final int STOP = 0;
    private static final int FORWARD = 1;
    private static final int LEFT = 2;
    private static final int RIGHT = 3;

    private record Pose(FloorPoint position, int heading, double cost, double distance, Pose before) {}

    private BaselineAgents() {}

    /** Turns towards the goal and walks, whatever is in the way. */
    static int seekGoal(float[] polarGoal, NavigationSettings settings) {
        if (polarGoal[0] < settings.score().successDistance()) return STOP;
        if (Math.abs(polarGoal[1]) <= Math.toRadians(settings.motion().turnAngle()) * 0.75) return FORWARD;
        return polarGoal[1] > 0 ? LEFT : RIGHT;
    }

    /** The actions that follow the shortest path, from a best-first search over the agent's own moves. */
    static List<Integer> followShortestPath(ActiveEpisode episode, NavigationSettings settings) {
        MotionSettings motion = settings.motion();
        int headings = (int) Math.round(360 / motion.turnAngle());
        var mover = new FloorMover(settings.body(), motion.forwardStepSize());
        var open = new PriorityQueue<Pose>(Comparator.comparingDouble(pose -> pose.cost() + 1.5 * pose.distance()));
        open.add(new Pose(episode.start(), 0, 0, episode.startDistance(), null));
        Set<List<Long>> reached = new HashSet<>();
        while (open.element().distance() >= settings.score().successDistance() - 1e-6) {
            Pose pose = open.remove();
            for (int turns = -(headings - 1) / 2; turns <= headings / 2; turns++) {
                double yaw = episode.startYaw() + Math.toRadians((pose.heading() + turns) * motion.turnAngle());
                var next = new FloorPoint();
                next.set(pose.position());
                double step = motion.forwardStepSize();
                mover.move(episode.floor(), next, -Math.sin(yaw) * step, -Math.cos(yaw) * step, motion.allowSliding());
                if (!reached.add(
                        List.of(Math.round(40 * next.x()), Math.round(4 * next.y()), Math.round(40 * next.z())))) {
                    continue;
                }
                double moved = next.distanceTo(pose.position());
                double cost = pose.cost() + moved + 0.02 + 0.004 * Math.abs(turns);
                open.add(new Pose(
                        next, pose.heading() + turns, cost, episode.distanceFrom(next, pose.distance(), moved), pose));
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
