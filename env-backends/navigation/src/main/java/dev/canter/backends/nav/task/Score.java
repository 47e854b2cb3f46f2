package dev.canter.backends.nav.task;

import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.env.Step;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** Habitat's measures of one episode, and the reward. */
final class Score {
    static final List<String> METRICS = List.of("success", "spl", "soft_spl", "distance_to_goal", "collisions");

    private final ScoreSettings settings;
    private double shortest;
    private double distance;
    private double walked;
    private long collisions;
    private boolean success;

    Score(ScoreSettings settings) {
        this.settings = settings;
    }

    void begin(ActiveEpisode trip) {
        shortest = trip.distanceFrom(trip.start());
        distance = shortest;
        walked = 0;
        collisions = 0;
        success = false;
    }

    /** Takes account of the action just made. */
    void report(ActiveEpisode trip, Walker walker, Step step) {
        double before = distance;
        double moved = walker.moved();
        if (moved > 0) distance = trip.distanceFrom(walker.spot(), before, moved);
        walked += moved;
        if (walker.collided()) collisions++;
        success = walker.stopped() && distance < settings.successDistance();

        // An agent that starts at its goal and stays there has taken the best path.
        double efficiency = walked <= shortest ? 1 : shortest / walked;
        double progress = distance == 0 ? 1 : Math.max(0, 1 - distance / shortest);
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
        if (walker.stopped()) step.terminate();
    }

    double distance() {
        return distance;
    }

    boolean success() {
        return success;
    }

    void save(DataOutput out) throws IOException {
        out.writeDouble(distance);
        out.writeDouble(walked);
        out.writeLong(collisions);
    }

    void load(DataInput in) throws IOException {
        distance = in.readDouble();
        walked = in.readDouble();
        collisions = in.readLong();
    }
}
