package dev.canter.gpu;

import dev.canter.common.BadInputException;
import dev.canter.gpu.acting.ActingPass;
import dev.canter.gpu.learning.MinibatchPass;
import dev.canter.gpu.network.GpuWeights;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.compute.ByteSizes;
import dev.canter.policy.compute.EngineConfig;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.NetworkSpec;
import java.util.LongSummaryStatistics;

/**
 * The memory that a run takes on a device, in bytes. It is found by declaring the run's buffers without allocating any.
 *
 * @param learner the weights, the optimiser and all that one minibatch needs
 * @param largestOfLearner the largest single buffer of those
 */
record MemoryEstimate(double rollout, double learner, double actors, long largestOfLearner) {
    /** The kernels index all buffers but the rollout with an {@code int}, and add offsets to it. */
    private static final long MAX_INDEXED_BYTES = 1L << 32;

    /** The rest is left for the driver, for CUDA graphs and for the code of the vendor's libraries. */
    private static final double USABLE = 0.9;

    static MemoryEstimate of(Gpu gpu, NetworkSpec network, EngineConfig engine, long slots, int rows) {
        var learning = new Workspace(gpu);
        var weights = new GpuWeights(learning, new NetworkPolicy(network, Kernels.scalar()));
        DeviceBuffer rollout =
                new MinibatchPass(learning, weights, engine, slots).records().buffer();
        LongSummaryStatistics learner = learning.buffers().stream()
                .filter(buffer -> buffer != rollout)
                .mapToLong(DeviceBuffer::bytes)
                .summaryStatistics();
        double actors = actorBytes(gpu, weights, rows);
        return new MemoryEstimate((double) rollout.bytes(), (double) learner.getSum(), actors, learner.getMax());
    }

    private static double actorBytes(Gpu gpu, GpuWeights weights, int rows) {
        var acting = new Workspace(gpu);
        int capacity = ActingPass.capacityFor(weights.host().spec(), rows);
        var _ = new ActingPass(acting, weights, capacity);
        return acting.buffers().stream().mapToDouble(DeviceBuffer::bytes).sum() * rows / capacity;
    }

    /** For an evaluation, which has no learner. */
    static void requireRoomToAct(Gpu gpu, String device, NetworkSpec network, int rows) {
        var weights = new GpuWeights(new Workspace(gpu), new NetworkPolicy(network, Kernels.scalar()));
        double bytes = (double) weights.values().bytes() + actorBytes(gpu, weights, rows);
        double free = USABLE * (double) gpu.freeBytes();
        if (bytes <= free) return;
        throw new BadInputException("acting needs about " + ByteSizes.format(bytes) + " on " + device
                + ", which has room for " + ByteSizes.format(free) + "; lower num_environments, or set device=cpu");
    }

    double total() {
        return rollout + learner + actors;
    }

    /** {@code sharers} is the number of ranks that each need this much. */
    void require(Gpu gpu, String device, int sharers) {
        String fewerSlots = "lower num_environments or rl.ppo.num_steps";
        String smallerBatch = "raise rl.ppo.num_mini_batch";
        double free = USABLE * (double) Math.max(0, gpu.freeBytes() - sharers * gpu.libraryBytes());
        if (sharers * total() > free) {
            throw new BadInputException("the run needs about " + ByteSizes.format(total()) + " on " + device
                    + (sharers > 1 ? " for each of " + sharers + " ranks" : "") + ", which has room for "
                    + ByteSizes.format(free) + ": " + ByteSizes.format(rollout) + " for the rollout (" + fewerSlots
                    + "), "
                    + ByteSizes.format(learner) + " for the network and a minibatch (" + smallerBatch + ") and "
                    + ByteSizes.format(actors) + " for acting");
        }
        requireBuffer("the rollout", rollout, gpu.maxBufferBytes(), device, fewerSlots);
        long indexed = Math.min(gpu.maxBufferBytes(), MAX_INDEXED_BYTES);
        requireBuffer("one layer of a minibatch", (double) largestOfLearner, indexed, device, smallerBatch);
    }

    private static void requireBuffer(String what, double bytes, long limit, String device, String remedy) {
        if (bytes <= (double) limit) return;
        throw new BadInputException(what + " needs " + ByteSizes.format(bytes) + " in one buffer, but on " + device
                + " a buffer holds " + ByteSizes.format((double) limit) + "; " + remedy);
    }
}
