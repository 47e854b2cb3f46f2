package dev.canter.backends.nav.task;

import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.env.Step;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** Computes the reward and Habitat's metrics for one episode. SPL is success weighted by path length. */
final class EpisodeScore {
    static final List<String> METRICS = List.of("success", "spl", "soft_spl", "distance_to_goal", "collisions");

    private final ScoreSettings settings;
    private double startDistance;
    private double distance;
    private double pathLength;
    private long collisions;
    private boolean success;

    EpisodeScore(ScoreSettings settings) {
        this.settings = settings;
    }

    void begin(ActiveEpisode episode) {
        startDistance = episode.startDistance();
        distance = startDistance;
        pathLength = 0;
        collisions = 0;
        success = false;
    }

    /** Reports the reward and metrics of the action just taken, and terminates the episode if it was a stop. */
    void report(ActiveEpisode episode, AgentMotion agent, Step step) {
        double before = distance;
        double moved = agent.moved();
        if (moved > 0) distance = episode.distanceFrom(agent.position(), before, moved);
        pathLength += moved;
        if (agent.collided()) collisions++;
        success = agent.stopped() && distance < settings.successDistance();

        // The comparison avoids 0 / 0 for an agent that starts at its goal and stays there.
        double efficiency = pathLength <= startDistance ? 1 : startDistance / pathLength;
        double progress = distance == 0 ? 1 : Math.max(0, 1 - distance / startDistance);
        double spl = success ? efficiency : 0;
        double earned = switch (settings.rewardMeasure()) {
            case DISTANCE_TO_GOAL_REWARD -> before - distance;
            case SUCCESS -> success ? 1 : 0;
            case SPL -> spl;
            case SOFT_SPL -> progress * efficiency;
        };
        step.reward(settings.slackReward() + earned + (success ? settings.successReward() : 0));
        step.metric("success", success ? 1 : 0);
        step.metric("spl", spl);
        step.metric("soft_spl", progress * efficiency);
        step.metric("distance_to_goal", distance);
        step.metric("collisions", (double) collisions);
        if (agent.stopped()) step.terminate();
    }

    double distance() {
        return distance;
    }

    boolean success() {
        return success;
    }

    void save(DataOutput out) throws IOException {
        out.writeDouble(distance);
        out.writeDouble(pathLength);
        out.writeLong(collisions);
    }

    void load(DataInput in) throws IOException {
        distance = in.readDouble();
        pathLength = in.readDouble();
        collisions = in.readLong();
    }
}
