package dev.canter.policy.compute;

import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.NetworkSpec;

/**
 * How {@link CpuGradientEngine} divides a minibatch. A <em>slice</em> is a part with a gradient of its own, and a
 * <em>chunk</em> is the part of a slice that goes through the network at one time. The plan never depends on the number
 * of threads, so neither does the order of the sums.
 *
 * @param maxSamples the size of the largest minibatch
 * @param chunkSamples about how many samples a chunk has
 * @param longestSequence 1 for a policy without memory
 */
record WorkPlan(int maxSamples, int chunkSamples, int longestSequence, int maxSlices) {
    private static final int MIN_SLICE_SAMPLES = 128;
    private static final int MAX_SLICES = 64;

    /** Large networks get this many slices at most, because adding up their gradients is bound by memory speed. */
    private static final int FEW_SLICES = 8;

    /** The gradients of all slices together stay in the cache if they have no more floats than this. */
    private static final long CACHED_GRADIENT_FLOATS = 1 << 21;

    /** A recurrent layer is fast only on many sequences at once, so chunks of sequences may outgrow the cache. */
    private static final int SEQUENCE_CHUNK_SAMPLES = 256;

    private static final long SEQUENCE_CHUNK_FLOATS = 1 << 26;

    static WorkPlan of(NetworkSpec network, EngineConfig config) {
        long weights =
                network.parameters().stream().mapToLong(ParameterSpec::floats).sum();
        long floatsPerSample = network.towers().stream()
                .mapToLong(tower -> tower.workspace(true))
                .max()
                .orElseThrow();
        boolean sequences = config.longestSequence() > 1;
        int samples = config.maxSamples();
        int chunk = sequences
                ? Math.clamp(SEQUENCE_CHUNK_FLOATS / floatsPerSample, 1, SEQUENCE_CHUNK_SAMPLES)
                : NetworkPolicy.batchFor(network, true);
        int parts = sequences ? Math.ceilDiv(samples, chunk) : samples / minSliceSamples(chunk);
        int slices = Math.clamp(parts, 1, Math.clamp(CACHED_GRADIENT_FLOATS / weights, FEW_SLICES, MAX_SLICES));
        return new WorkPlan(samples, chunk, config.longestSequence(), slices);
    }

    /** The number of slices for a minibatch of this many single samples. */
    int slicesFor(int samples) {
        int most = samples / minSliceSamples(chunkSamples);
        // Once there are enough slices to keep the threads busy, longer ones mean fewer gradients to add up.
        return Math.clamp(Math.min(most, Math.max(FEW_SLICES, most / 2)), 1, maxSlices);
    }

    /** Small chunks mean expensive samples, such as images, of which even a few are worth a thread. */
    private static int minSliceSamples(int chunkSamples) {
        return Math.min(MIN_SLICE_SAMPLES, 2 * chunkSamples);
    }

    boolean usesSequences() {
        return longestSequence > 1;
    }

    /** The size of the largest chunk. Sequences are not cut, so a chunk may exceed its target by one sequence. */
    int chunkCapacity() {
        return (int) Math.min(maxSamples, usesSequences() ? (long) chunkSamples + longestSequence : chunkSamples);
    }
}
