package dev.canter.policy.deploy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.network.CustomPolicies;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.NetworkSpec;
import java.nio.file.Path;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A policy from a checkpoint, which maps raw observations to the actions an environment takes. Thread-safe. */
public final class TrainedPolicy {
    private final Policy policy;

    private TrainedPolicy(Policy policy) {
        this.policy = policy;
    }

    /**
     * Loads any checkpoint file of a run.
     *
     * @throws BadInputException if the file is missing or damaged, or is of an agent's own policy that
     *     {@link dev.canter.policy.agent.AgentManagerFactory#loadPolicy} does not rebuild
     */
    public static TrainedPolicy load(Path checkpoint) {
        return from(CheckpointFile.read(checkpoint));
    }

    public static TrainedPolicy from(Checkpoint checkpoint) {
        return new TrainedPolicy(CustomPolicies.load(checkpoint).orElseGet(() -> networkIn(checkpoint)));
    }

    /** The network of a checkpoint, without any policy of an agent's own that was around it in training. */
    public static Policy networkIn(Checkpoint checkpoint) {
        return NetworkPolicy.from(checkpoint, Kernels.best());
    }

    /** As {@link #environment}, without loading the policy; empty if the checkpoint describes no network. */
    public static Optional<EnvSpec> environmentOf(Checkpoint checkpoint) {
        return NetworkPolicy.describedBy(checkpoint).map(NetworkSpec::environment);
    }

    /** What the environment that it was trained in shows and accepts. */
    public EnvSpec environment() {
        return policy.spec().environment();
    }

    /** The policy underneath, for acting on batches. */
    public Policy policy() {
        return policy;
    }

    /** A handle that takes the most likely actions. */
    public PolicyEpisode newEpisode() {
        return new PolicyEpisode(policy, null);
    }

    /** A handle that draws its actions, as in training. */
    public PolicyEpisode newEpisode(RandomGenerator random) {
        return new PolicyEpisode(policy, random);
    }
}
