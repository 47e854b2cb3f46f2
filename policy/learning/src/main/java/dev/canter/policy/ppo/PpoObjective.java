package dev.canter.policy.ppo;

import dev.canter.policy.compute.EngineConfig;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a {@link PpoUpdater} minimises: PPO's losses on the action head and the value head, plus any auxiliary losses.
 * It is made before the updater, so that a backend and the memory check can examine the losses first.
 */
public record PpoObjective(PpoConfig config, PpoLoss policyLoss, ValueLoss valueLoss, List<Loss> auxiliaryLosses) {
    public static PpoObjective of(PpoConfig config, List<Loss> auxiliaryLosses) {
        return new PpoObjective(config, new PpoLoss(config), new ValueLoss(config), List.copyOf(auxiliaryLosses));
    }

    /** All losses. The policy loss must come first, because it overwrites the action head's gradient. */
    public List<Loss> losses() {
        return Stream.concat(Stream.of(policyLoss, valueLoss), auxiliaryLosses.stream())
                .toList();
    }

    /** What the gradient engine must handle, for a storage with this many slots. */
    public EngineConfig engineConfig(NetworkSpec network, long slots) {
        int maxSamples = Math.clamp(Math.ceilDiv(slots, config.numMiniBatch()), 1, Integer.MAX_VALUE);
        return new EngineConfig(losses(), maxSamples, network.hasMemory() ? config.numSteps() : 1, config.eps());
    }
}
