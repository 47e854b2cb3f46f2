package dev.canter.backends.robot;

import dev.canter.common.BadInputException;
import dev.canter.env.Step;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.StepLog;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** The rewards and metrics of a task, and their sums over each episode. */
final class Scores {
    private final Score[] rewards;
    private final Score[] metrics;
    private final int[] rewardFigures;
    private final int[] metricFigures;
    private final RowArray steps;
    private final double timeFactor;

    private record Score(String name, IntToDoubleFunction value, double weight, RowArray strength, RowArray sum) {
        static Score of(RobotContext rig, String key, String name, RewardTerm term, double weight) {
            return new Score(
                    name, term.build(rig.robot(key, term)), weight, rig.strength(key), rig.store.zeros(key, 1));
        }

        double take(int row) {
            double weighted = weight * strength.get(row, 0) * value.applyAsDouble(row);
            sum.add(row, 0, weighted);
            return weighted;
        }
    }

    Scores(RobotContext rig, RobotSettings settings) {
        rewards = Entry.build(
                        "rewards",
                        settings.rewards(),
                        (name, entry) ->
                                Score.of(rig, "rewards." + name, "reward/" + name, entry.term(), entry.weight()))
                .toArray(Score[]::new);
        metrics = Entry.build("metrics", settings.metrics(), (name, entry) -> {
                    if (name.equals("reward") || name.equals("survived")) {
                        throw new BadInputException("that name is taken: choose another");
                    }
                    return Score.of(rig, "metrics." + name, name, entry.term(), 1);
                })
                .toArray(Score[]::new);
        rewardFigures = new int[rewards.length];
        metricFigures = new int[metrics.length];
        steps = rig.steps;
        timeFactor = settings.scaleRewardsByDt() ? rig.dt : 1;
    }

    Stream<String> metrics() {
        return Stream.concat(Arrays.stream(metrics), Arrays.stream(rewards)).map(Score::name);
    }

    void declare(StepLog log) {
        Arrays.setAll(rewardFigures, i -> log.mean(rewards[i].name));
        Arrays.setAll(metricFigures, i -> log.mean("Episode_Metrics/" + metrics[i].name));
    }

    /** Returns the step's reward. */
    double judge(int row, StepLog log) {
        double total = 0;
        for (int i = 0; i < rewards.length; i++) {
            double weighted = rewards[i].take(row);
            log.add(rewardFigures[i], weighted);
            total += weighted;
        }
        for (Score metric : metrics) metric.take(row);
        return total * timeFactor;
    }

    /** Each reward's part of the episode's return, and each metric's mean over its steps. */
    void report(int row, Step step, StepLog log) {
        for (Score reward : rewards) step.metric(reward.name, reward.sum.get(row, 0) * timeFactor);
        for (int i = 0; i < metrics.length; i++) {
            double mean = metrics[i].sum.get(row, 0) / steps.get(row, 0);
            step.metric(metrics[i].name, mean);
            log.add(metricFigures[i], mean);
        }
    }
}
