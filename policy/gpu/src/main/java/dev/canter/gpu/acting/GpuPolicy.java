package dev.canter.gpu.acting;

import dev.canter.common.ParallelFor;
import dev.canter.gpu.network.GpuWeights;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.gpu.runtime.Workspaces;
import dev.canter.policy.Actor;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.network.DevicePolicy;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A network whose weights are on a device. It saves and loads through a policy on the host, in the same format. */
public final class GpuPolicy implements DevicePolicy {
    private final Workspaces workspaces;
    private final GpuWeights weights;

    /** Set once there is a learner. Copies of this policy share it, so that their actors fill the same rollout. */
    private final AtomicReference<@Nullable GpuRollout> rollout;

    private final Map<Integer, Deque<ActingBatch>> idleBatches = new ConcurrentHashMap<>();
    private final Map<String, ImageMoments> imageMoments = new HashMap<>();

    /** Takes over {@code host}, whose weights and statistics it starts with. */
    public GpuPolicy(Workspaces workspaces, NetworkPolicy host) {
        this(workspaces, host, new AtomicReference<>());
    }

    private GpuPolicy(Workspaces workspaces, NetworkPolicy host, AtomicReference<@Nullable GpuRollout> rollout) {
        this.workspaces = workspaces;
        this.rollout = rollout;
        Workspace workspace = workspaces.add();
        weights = new GpuWeights(workspace, host);
        workspace.allocate();
        weights.upload();
    }

    public GpuWeights weights() {
        return weights;
    }

    /** From now on, actors keep the records of that rollout's slots on the device. A policy has only one learner. */
    public void fill(GpuRollout learned) {
        if (!rollout.compareAndSet(null, learned)) throw new IllegalStateException("this policy has a learner already");
    }

    @Nullable
    GpuRollout rollout() {
        return rollout.get();
    }

    @Override
    public NetworkSpec spec() {
        return weights.host().spec();
    }

    @Override
    public Actor newActor(int batch) {
        int capacity = ActingPass.capacityFor(spec(), batch);
        return new GpuActor(this, capacity, idleBatches.computeIfAbsent(capacity, _ -> new ArrayDeque<>()));
    }

    ActingBatch newBatch(int capacity) {
        return new ActingBatch(workspaces.add(), weights, capacity, rollout::get);
    }

    @Override
    public Policy newCopy(Checkpoint checkpoint) {
        return new GpuPolicy(
                workspaces, NetworkPolicy.from(checkpoint, weights.host().kernels()), rollout);
    }

    @Override
    public void adaptInputs(Samples samples, int[] slots, int count, ParallelFor pool, Collective ranks) {
        NetworkPolicy host = weights.host();
        GpuRollout kept = rollout.get();
        for (InputSpec input : host.normalizedInputs()) {
            boolean isImage = input.shape().positions() > 1;
            if (isImage && count > 0 && kept != null && kept.mirrors(samples) && kept.wasLearnedFrom(slots, count)) {
                ImageMoments moments = imageMoments.computeIfAbsent(
                        input.name(),
                        _ -> new ImageMoments(workspaces.add(), input, spec(), kept.records(), samples.slots()));
                host.normalizerOf(input.name()).update(1, moments.of(slots, count), pool, ranks);
            } else {
                host.adaptInput(input, samples, slots, count, pool, ranks);
            }
        }
        weights.uploadStatistics();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        weights.download();
        weights.host().save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        weights.host().load(checkpoint);
        weights.upload();
    }
}
