package dev.canter.policy.ppo;

import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.NetworkSpec;

/**
 * How a minibatch is divided. It follows from the network and the rollout alone, never from the number of threads.
 *
 * @param maxSamples the largest minibatch
 * @param chunk about how many samples a thread takes through the network at a time
 * @param longestSequence 1 for a policy without memory
 * @param slices the most parts that have a gradient of their own
 */
record WorkPlan(int maxSamples, int chunk, int longestSequence, int slices) {
    static final int MIN_SLICE_SAMPLES = 128;

    private static final int MAX_SLICES = 64;

    /** Large networks get this many slices at most, as adding up their gradients is bound by memory. */
    private static final int FEW_SLICES = 8;

    private static final long CACHED_GRADIENT_FLOATS = 1 << 21;

    /** A step of a recurrent layer is efficient only with several sequences, so their packs do not stay in cache. */
    private static final int PACK_SAMPLES = 256;

    private static final long PACK_FLOATS = 1 << 26;

    static WorkPlan of(NetworkSpec network, PpoConfig config, long slots) {
        int maxSamples = Math.clamp(Math.ceilDiv(slots, config.numMiniBatch()), 1, Integer.MAX_VALUE);
        long weights =
                network.parameters().stream().mapToLong(ParameterSpec::floats).sum();
        long workspace = network.towers().stream()
                .mapToLong(tower -> tower.workspace(true))
                .max()
                .orElseThrow();
        boolean sequences = network.hasMemory() && config.numSteps() > 1;
        int chunk = sequences
                ? Math.clamp(PACK_FLOATS / workspace, 1, PACK_SAMPLES)
                : NetworkPolicy.batchFor(network, true);
        int parts = sequences ? Math.ceilDiv(maxSamples, chunk) : maxSamples / sliceSamples(chunk);
        int slices = Math.clamp(parts, 1, Math.clamp(CACHED_GRADIENT_FLOATS / weights, FEW_SLICES, MAX_SLICES));
        return new WorkPlan(maxSamples, chunk, sequences ? config.numSteps() : 1, slices);
    }

    /** The slices of a minibatch of single samples. */
    int slicesFor(int samples) {
        int most = samples / sliceSamples(chunk);
        // Once there are enough to share out, longer slices mean fewer gradients to add up.
        return Math.clamp(Math.min(most, Math.max(FEW_SLICES, most / 2)), 1, slices);
    }

    /** Where samples are so large that few fit a chunk, as images are, even few are worth a thread. */
    private static int sliceSamples(int chunk) {
        return Math.min(MIN_SLICE_SAMPLES, 2 * chunk);
    }

    boolean usesSequences() {
        return longestSequence > 1;
    }

    /** The most samples that are in a network at a time. */
    int capacity() {
        return (int) Math.min(maxSamples, usesSequences() ? (long) chunk + longestSequence : chunk);
    }
}
