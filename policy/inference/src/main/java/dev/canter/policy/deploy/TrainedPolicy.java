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
     * @throws BadInputException if the file is missing or damaged, or holds a custom policy that its
     *     {@code AgentManagerFactory.loadPolicy} does not rebuild
     */
    public static TrainedPolicy load(Path checkpoint) {
        return from(CheckpointFile.read(checkpoint));
    }

    /** As {@link #load}, for a checkpoint that is already in memory. */
    public static TrainedPolicy from(Checkpoint checkpoint) {
        return new TrainedPolicy(CustomPolicies.load(checkpoint).orElseGet(() -> networkIn(checkpoint)));
    }

    /** The plain network in a checkpoint, without any custom policy that wrapped it during training. */
    public static Policy networkIn(Checkpoint checkpoint) {
        return NetworkPolicy.from(checkpoint, Kernels.best());
    }

    /** As {@link #environment}, without loading the policy; empty if the checkpoint describes no network. */
    public static Optional<EnvSpec> environmentOf(Checkpoint checkpoint) {
        return NetworkPolicy.describedBy(checkpoint).map(NetworkSpec::environment);
    }

    /** The observation and action spaces that the policy was trained on. */
    public EnvSpec environment() {
        return policy.spec().environment();
    }

    /** The underlying policy, whose actors take whole batches. */
    public Policy policy() {
        return policy;
    }

    /** A player that takes the most likely actions. */
    public PolicyEpisode newEpisode() {
        return new PolicyEpisode(policy, null);
    }

    /** A player that draws its actions from the policy's distribution, as in training. */
    public PolicyEpisode newEpisode(RandomGenerator random) {
        return new PolicyEpisode(policy, random);
    }
}
