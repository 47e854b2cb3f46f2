package dev.canter.backends.robot;

import dev.canter.common.BadInputException;
import dev.canter.env.Step;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.StepLog;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** Runs the entries of {@code env.rewards} and {@code env.metrics}, and sums each one's values over the episode. */
final class RewardManager {
    private final WeightedTerm[] rewards;
    private final WeightedTerm[] metrics;
    private final int[] rewardLogIds;
    private final int[] metricLogIds;
    private final RowArray episodeSteps;
    private final double timeFactor;

    private record WeightedTerm(
            String name, IntToDoubleFunction value, double weight, RowArray strength, RowArray sum) {
        static WeightedTerm of(RobotView robot, String name, RewardTerm term, double weight) {
            IntToDoubleFunction value = term.build(robot);
            return new WeightedTerm(
                    name, value, weight, robot.strength(), robot.context().store.zeros(robot.key(), 1));
        }

        /** Returns this step's weighted value, after adding it to the episode's sum. */
        double accumulate(int row) {
            double weighted = weight * strength.get(row, 0) * value.applyAsDouble(row);
            sum.add(row, 0, weighted);
            return weighted;
        }
    }

    RewardManager(RobotContext context, RobotSettings settings) {
        rewards = context.build("rewards", settings.rewards(), RewardManager::reward)
                .toArray(WeightedTerm[]::new);
        metrics = context.build("metrics", settings.metrics(), RewardManager::metric)
                .toArray(WeightedTerm[]::new);
        rewardLogIds = new int[rewards.length];
        metricLogIds = new int[metrics.length];
        episodeSteps = context.episodeSteps;
        timeFactor = settings.scaleRewardsByDt() ? context.dt : 1;
    }

    private static WeightedTerm reward(TermEntry.Reward entry, RobotView robot) {
        return WeightedTerm.of(robot, "reward/" + robot.name(), entry.term(), entry.weight());
    }

    private static WeightedTerm metric(TermEntry.Metric entry, RobotView robot) {
        if (robot.name().equals("reward") || robot.name().equals(TerminationManager.SURVIVED)) {
            throw new BadInputException("that name is taken: choose another");
        }
        return WeightedTerm.of(robot, robot.name(), entry.term(), 1);
    }

    List<String> metricNames() {
        return Stream.concat(Arrays.stream(metrics), Arrays.stream(rewards))
                .map(WeightedTerm::name)
                .toList();
    }

    void register(StepLog log) {
        Arrays.setAll(rewardLogIds, i -> log.mean(rewards[i].name));
        Arrays.setAll(metricLogIds, i -> log.mean("Episode_Metrics/" + metrics[i].name));
    }

    /** Evaluates all terms for a row's step, and returns its reward. */
    double step(int row, StepLog log) {
        double total = 0;
        for (int i = 0; i < rewards.length; i++) {
            double weighted = rewards[i].accumulate(row);
            log.add(rewardLogIds[i], weighted);
            total += weighted;
        }
        for (WeightedTerm metric : metrics) metric.accumulate(row);
        return total * timeFactor;
    }

    /** Reports each reward's part of the episode's return, and each metric's mean over the episode's steps. */
    void reportEpisode(int row, Step step, StepLog log) {
        for (WeightedTerm reward : rewards) step.metric(reward.name, reward.sum.get(row, 0) * timeFactor);
        for (int i = 0; i < metrics.length; i++) {
            double mean = metrics[i].sum.get(row, 0) / episodeSteps.get(row, 0);
            step.metric(metrics[i].name, mean);
            log.add(metricLogIds[i], mean);
        }
    }
}
