package dev.canter.trainer.ver;

import dev.canter.common.BadInputException;
import dev.canter.policy.Policy;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.policy.network.DevicePolicy;
import org.jspecify.annotations.Nullable;

/**
 * Gives the inference workers the weights to act with. Without overlap they share the learner's policy, which changes
 * only while they wait. With overlap each worker has a copy, which it refreshes from the immutable snapshot that the
 * learner publishes after each update.
 */
final class ActingWeights {
    /** The weights after {@code version} updates; {@code tensors} is null if the workers share the policy. */
    private record Snapshot(long version, @Nullable Checkpoint tensors) {}

    private final AgentManager agent;
    private final boolean copied;
    private volatile Snapshot latest;

    ActingWeights(AgentManager agent, boolean copied, long version) {
        this.agent = agent;
        this.copied = copied;
        latest = snapshot(version);
    }

    /** The learner calls this after each update. */
    void publish(long version) {
        latest = snapshot(version);
    }

    private Snapshot snapshot(long version) {
        if (!copied) return new Snapshot(version, null);
        Checkpoint tensors = new Checkpoint();
        agent.saveCheckpoint(tensors);
        return new Snapshot(version, tensors);
    }

    /** Refuses a policy that a checkpoint cannot rebuild, because the bare network would silently act in its place. */
    private Policy copy(Checkpoint tensors) {
        if (agent.policy() instanceof DevicePolicy onDevice) return onDevice.newCopy(tensors);
        Class<?> type = agent.policy().getClass();
        Policy copy = TrainedPolicy.from(tensors).policy();
        if (type.isInstance(copy)) return copy;
        throw new BadInputException("rl.ver.overlap_rollouts_and_learn = true, but the agent's own policy "
                + type.getName() + " cannot be copied for the inference workers; set it to false");
    }

    View newView() {
        return new View();
    }

    /** One worker's policy. */
    final class View {
        private Snapshot current = latest;
        private final Policy policy = current.tensors == null ? agent.policy() : copy(current.tensors);

        Policy policy() {
            return policy;
        }

        /** Loads the latest weights, and returns their version. */
        long refresh() {
            Snapshot newest = latest;
            if (newest.version != current.version && newest.tensors != null) policy.load(newest.tensors);
            current = newest;
            return current.version;
        }
    }
}
