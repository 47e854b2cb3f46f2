package dev.canter.policy.compute;

import dev.canter.common.BadInputException;
import dev.canter.common.Named;
import dev.canter.common.ParallelFor;
import dev.canter.common.Registry;
import dev.canter.common.validation.Problems;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;
import java.util.ServiceLoader;

/** A service that runs and trains networks on one kind of device. Checkpoints do not depend on the backend. */
public interface ComputeBackend extends Named {
    /** Names each layer and loss that this backend cannot compute, such as a user's own layer on a GPU. */
    List<String> unsupportedParts(NetworkSpec network, List<Loss> losses);

    /** A policy whose initial weights are drawn from {@code seed}. */
    Policy newPolicy(NetworkSpec network, long seed);

    /** An engine that trains a policy of {@link #newPolicy} on the samples in {@code experience}. */
    GradientEngine newEngine(
            Policy policy, Experience experience, EngineConfig config, ParallelFor pool, Collective ranks);

    /** Estimates the bytes of Java heap that a policy, its actors and its engine take, without allocating them. */
    double heapBytes(NetworkSpec network, EngineConfig config, int threads);

    /**
     * Checks a network and its losses before anything is built.
     *
     * @throws BadInputException if a loss reads a head that the network lacks, or there are {@link #unsupportedParts}
     */
    default void requireSupport(NetworkSpec network, List<Loss> losses) {
        List<String> heads = network.towers().stream()
                .flatMap(tower -> tower.heads().keySet().stream())
                .toList();
        var problems = new Problems();
        for (Loss loss : losses) {
            boolean found = !loss.heads().isEmpty() && heads.containsAll(loss.heads());
            problems.require(found, "the heads of the loss " + loss.name(), loss.heads(), "some of " + heads);
        }
        problems.throwIfAny();
        List<String> parts = unsupportedParts(network, losses);
        if (parts.isEmpty()) return;
        throw new BadInputException("the compute backend " + name() + " cannot run " + String.join(", ", parts)
                + "; change the network or its losses, or use another backend");
    }

    /** The installed backend with this name. */
    static ComputeBackend named(String name) {
        return new Registry<>("compute backend", ServiceLoader.load(ComputeBackend.class)).get("device", name);
    }
}
