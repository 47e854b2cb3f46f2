package dev.canter.policy.spec;

import dev.canter.env.space.ActionSpace;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.PolicyConfig;
import java.util.function.DoubleUnaryOperator;

/**
 * How continuous actions are drawn: each value from its own normal distribution. Its standard deviation is computed
 * from a learned number, the <em>spread</em>, which is first clamped between {@code minSpread} and {@code maxSpread}.
 *
 * @param rescaled whether -1 and 1 stand for an action's bounds, where both are finite
 * @param tanhMean whether the head's means go through a tanh; draws are not squashed
 * @param spreadIsOutput true if the action head outputs the spreads after the means; false if they are a parameter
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
                : spreadOf.applyAsDouble(Math.min(config.maxStd(), Math.max(1.0, config.minStd())));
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

    /** What is added to a drawn value after it is multiplied by {@link #scale}. */
    public float center(ActionSpace.Bounds bounds) {
        return rescales(bounds) ? bounds.low() + scale(bounds) : 0;
    }

    /** Bounds as far apart as {@code Float.MAX_VALUE} are taken to mean that the value is unbounded. */
    private boolean rescales(ActionSpace.Bounds bounds) {
        return rescaled && bounds.high() - bounds.low() < Float.MAX_VALUE;
    }

    /** The name of the parameter that holds the spreads, unless they are outputs of the head. */
    public String parameter() {
        return exponential && !softplus ? "log_std" : "spread";
    }

    /**
     * The outputs of an action head: the logits of each decision, the means, and with {@code spreadIsOutput} the
     * spreads.
     */
    public int headWidth(ActionSpace actions) {
        return actions.options() + (spreadIsOutput ? 2 : 1) * actions.continuousWidth();
    }
}
