package dev.canter.policy.spec;

import dev.canter.env.space.ActionSpace;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.PolicyConfig;
import java.util.function.DoubleUnaryOperator;

/**
 * How continuous actions are drawn: each value from a normal distribution of its own, whose deviation follows from a
 * learned <em>spread</em>.
 *
 * @param rescaled whether -1 and 1 stand for an action's bounds, where both are finite
 * @param tanhMean whether the head's means go through a tanh; draws are not squashed
 * @param spreadIsOutput whether the head emits the spreads after the means, or they are a parameter
 * @param exponential whether the deviation is the exponential of the spread
 * @param softplus whether it is then put through a softplus
 */
public record GaussianSpec(
        boolean rescaled,
        boolean tanhMean,
        boolean spreadIsOutput,
        boolean exponential,
        boolean softplus,
        float initialSpread,
        float minSpread,
        float maxSpread) {
    public static GaussianSpec of(PolicyConfig config) {
        DoubleUnaryOperator spreadOf =
                config.useSoftplus() ? std -> std + StrictMath.log(-StrictMath.expm1(-std)) : std -> std;
        double initial = config.useLogStd()
                ? config.logStdInit()
                : spreadOf.applyAsDouble(Math.clamp(1.0, config.minStd(), config.maxStd()));
        double min = config.useLogStd() ? config.minLogStd() : spreadOf.applyAsDouble(config.minStd());
        double max = config.useLogStd() ? config.maxLogStd() : spreadOf.applyAsDouble(config.maxStd());
        return new GaussianSpec(
                config.rescaleActions(),
                config.actionActivation() == Activation.TANH,
                !config.useStdParam(),
                config.useLogStd(),
                config.useSoftplus(),
                (float) initial,
                config.clampStd() ? (float) min : -Float.MAX_VALUE,
                config.clampStd() ? (float) max : Float.MAX_VALUE);
    }

    /** What a drawn value is multiplied by on its way to the environment. */
    public float scale(ActionSpace.Bounds bounds) {
        return rescales(bounds) ? (bounds.high() - bounds.low()) / 2 : 1;
    }

    /** What is then added to it. */
    public float center(ActionSpace.Bounds bounds) {
        return rescales(bounds) ? bounds.low() + scale(bounds) : 0;
    }

    /** Bounds a whole float apart are a way of saying that there are none. */
    private boolean rescales(ActionSpace.Bounds bounds) {
        return rescaled && bounds.high() - bounds.low() < Float.MAX_VALUE;
    }

    /** The name of the spreads where they are a parameter. */
    public String parameter() {
        return exponential && !softplus ? "log_std" : "spread";
    }

    /** The width of an action head: the logits of each decision, the means, and perhaps the spreads. */
    public int headWidth(ActionSpace actions) {
        return actions.options() + (spreadIsOutput ? 2 : 1) * actions.continuousWidth();
    }
}
