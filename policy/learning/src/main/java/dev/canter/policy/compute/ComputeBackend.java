package dev.canter.policy.compute;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.common.validation.Problems;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;
import java.util.Map;

/**
 * Runs and trains networks on one device, which a {@link DeviceProvider} has opened. Checkpoints do not depend on it.
 */
public interface ComputeBackend extends AutoCloseable {
    /** The device as the setting {@code device} names it, such as {@code cuda:1}. */
    String name();

    /** What does the arithmetic, for the log. */
    String description();

    /** Names each layer and loss that this backend cannot compute, such as a user's own layer on a GPU. */
    List<String> unsupportedParts(NetworkSpec network, List<Loss> losses);

    /**
     * Checks, before anything is built, that the device has room for a run and computes its network as the CPU does.
     *
     * @param rows the number of environments
     * @return what was found, as lines for the log
     * @throws BadInputException with the remedy, if the run cannot start
     */
    default List<String> checkRun(NetworkSpec network, PpoConfig ppo, long slots, int rows) {
        return List.of();
    }

    /** Throws {@link BadInputException} if the device has no room to act for this many environments. */
    default void checkActing(NetworkSpec network, int rows) {}

    /** A policy on this device with the weights of {@code policy}, which the caller must not use afterwards. */
    Policy place(NetworkPolicy policy);

    /**
     * Throws {@link BadInputException} if {@code user} has placed no policy here, and would silently run on the CPU.
     */
    default void requireUsed(String user) {}

    /** An engine that trains a policy of {@link #place} on the samples in {@code experience}. */
    GradientEngine newEngine(
            Policy policy, Experience experience, EngineConfig config, ParallelFor pool, Collective ranks);

    /** Estimates the bytes of Java heap that a policy, its actors and its engine take, without allocating them. */
    double heapBytes(NetworkSpec network, EngineConfig config, int threads);

    /** The launches, copies and waits since the last call, by name. The CPU has none. */
    default Map<String, Double> drainCounters() {
        return Map.of();
    }

    /** Releases the device. Its policies and engines cannot be used afterwards. */
    @Override
    default void close() {}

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
        throw new BadInputException("device = " + name() + ", but only the CPU can run " + String.join(" and ", parts)
                + "; use built-in layers and losses, or set device=cpu");
    }
}
