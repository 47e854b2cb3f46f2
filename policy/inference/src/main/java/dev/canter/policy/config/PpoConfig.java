package dev.canter.policy.config;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;

/** The {@code rl.ppo.*} settings: how a rollout is collected and learned from. */
public record PpoConfig(
        @Setting(value = "128", doc = "Steps of each environment in a rollout.")
        int numSteps,

        @Setting(value = "4", doc = "Passes over a rollout.")
        int ppoEpoch,

        @Setting(value = "8", doc = "Minibatches in a pass.")
        int numMiniBatch,

        @Setting(value = "3e-4", doc = "Adam's learning rate.")
        double lr,

        @Setting(value = "1e-5", doc = "Adam's epsilon.") double eps,

        @Setting(value = "0.5", doc = "The cap on the norm of the whole gradient.")
        double maxGradNorm,

        @Setting(value = "0.2", doc = "How far the probability ratio may move from 1.")
        double clipParam,

        @Setting(value = "0.5", doc = "The weight of the value loss, which is half the squared error.")
        double valueLossCoef,

        @Setting(value = "0.01", doc = "The weight of the entropy bonus.")
        double entropyCoef,

        @Setting(value = "false", doc = "Adapts that weight, to hold the entropy at its target.")
        boolean useAdaptiveEntropyPen,

        @Setting(value = "0", doc = "The target is minus this, for each value of an action.")
        double entropyTargetFactor,

        @Setting(value = "true", doc = "Narrows the noise of a continuous action when only a small range of it pays.")
        boolean narrowNoise,

        @Setting(value = "0.99", doc = "The discount for each step, or for each `time_unit`.")
        double gamma,

        @Setting(value = "0", doc = "The duration that `gamma` discounts; 0 is that of the first rollout's mean step.")
        double timeUnit,

        @Setting(value = "true", doc = "Generalised advantage estimation; without it, `tau` counts as 1.")
        boolean useGae,

        @Setting(value = "0.95", doc = "The lambda of advantage estimation.")
        double tau,

        @Setting(value = "true", doc = "Continues a truncated episode with the value of its last observation.")
        boolean bootstrapTruncation,

        @Setting(value = "true", fixed = true, doc = "Frees rewards of their unit, a fixed income and glitches.")
        boolean normalizeRewards,

        @Setting(value = "true", doc = "Standardises advantages.")
        boolean useNormalizedAdvantage,

        @Setting(value = "20", doc = "Rollouts over which the variance of their tails is averaged.")
        int advantageWindow,

        @Setting(value = "false", doc = "Takes the larger of the plain and the clipped value error.")
        boolean useClippedValueLoss,

        @Setting(value = "0.2", doc = "How far a clipped value may move from the collected one.")
        double valueClipParam,

        @Setting(value = "false", doc = "Lowers the learning rate to 0 over the run.")
        boolean useLinearLrDecay,

        @Setting(value = "false", doc = "Lowers `clip_param` to 0 over the run.")
        boolean useLinearClipDecay,

        @Setting(value = "false", doc = "Adapts the learning rate to keep the KL divergence near `desired_kl`.")
        boolean useAdaptiveLr,

        @Setting(value = "0.01", doc = "The divergence that the adaptive rate aims for.")
        double desiredKl,

        @Setting(value = "10", doc = "Minibatches in a row with a non-finite gradient that stop the run.")
        int maxSkippedSteps,

        @Setting(value = "false", doc = "Simulates half the environments while the others are in inference.")
        boolean useDoubleBufferedSampler,

        @Setting(value = "-1", doc = "Updates whose episodes are averaged in reports; -1 goes by their number.")
        int rewardWindowSize) {
    /** An adaptive entropy weight stays between this and 1. */
    public static final double MIN_ADAPTIVE_ENTROPY_COEF = 1e-4;

    public PpoConfig {
        new Problems()
                .atLeast("rl.ppo.num_steps", numSteps, 1)
                .atLeast("rl.ppo.ppo_epoch", ppoEpoch, 1)
                .atLeast("rl.ppo.num_mini_batch", numMiniBatch, 1)
                .notNegative("rl.ppo.lr", lr)
                .positive("rl.ppo.eps", eps)
                .positive("rl.ppo.max_grad_norm", maxGradNorm)
                .positive("rl.ppo.clip_param", clipParam)
                .notNegative("rl.ppo.value_loss_coef", valueLossCoef)
                .notNegative("rl.ppo.entropy_coef", entropyCoef)
                .require(
                        !useAdaptiveEntropyPen || (entropyCoef >= MIN_ADAPTIVE_ENTROPY_COEF && entropyCoef <= 1),
                        "rl.ppo.entropy_coef",
                        entropyCoef,
                        "from 1e-4 to 1 while rl.ppo.use_adaptive_entropy_pen adapts it")
                .fraction("rl.ppo.gamma", gamma)
                .notNegative("rl.ppo.time_unit", timeUnit)
                .atLeast("rl.ppo.advantage_window", advantageWindow, 1)
                .fraction("rl.ppo.tau", tau)
                .positive("rl.ppo.value_clip_param", valueClipParam)
                .positive("rl.ppo.desired_kl", desiredKl)
                .atLeast("rl.ppo.max_skipped_steps", maxSkippedSteps, 1)
                .positiveOrUnset("rl.ppo.reward_window_size", rewardWindowSize, "for an automatic window")
                .require(
                        !(useAdaptiveLr && useLinearLrDecay),
                        "rl.ppo.use_linear_lr_decay",
                        useLinearLrDecay,
                        "false while rl.ppo.use_adaptive_lr sets the rate")
                .throwIfAny();
    }
}
