package dev.canter.policy;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.Memory;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.GaussianSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.MemorySpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.List;

/** Builds small policies from their descriptions, for tests that need neither the settings nor any learning. */
public final class SmallPolicies {
    /** The default settings: rescaled actions, and a parameter of log standard deviations that start at 0. */
    public static final GaussianSpec GAUSSIAN = new GaussianSpec(true, false, false, true, false, 0, -10, 2);

    private static final int WIDTH = 5;

    private SmallPolicies() {}

    /** A policy with one tower that reads every group as a vector. */
    public static NetworkPolicy of(EnvSpec environment) {
        return of(environment, GAUSSIAN);
    }

    public static NetworkPolicy of(EnvSpec environment, GaussianSpec gaussian) {
        TowerSpec tower = tower("shared", vectors(environment), null, environment.actions(), true);
        return initialized(new NetworkSpec(environment, List.of(tower), gaussian));
    }

    public static List<InputSpec> vectors(EnvSpec environment) {
        return environment.observations().inputs().stream()
                .map(group -> InputSpec.vector(group, false))
                .toList();
    }

    /** A tower with an action head if {@code actions} is not null, and with a value head if {@code values}. */
    public static TowerSpec tower(
            String name, List<InputSpec> inputs, MemorySpec memory, ActionSpace actions, boolean values) {
        return new TowerSpec(
                inputs,
                Sequential.of(new Dense(name + ".hidden.0", WIDTH, Activation.TANH, 1)),
                memory,
                actions == null ? null : new Dense("action_head", GAUSSIAN.headWidth(actions), Activation.NONE, 0.1),
                values ? new Dense("value_head", 1, Activation.NONE, 1) : null);
    }

    /** A network with memory in each tower, of which there is one if {@code shared}, and otherwise two. */
    public static NetworkSpec recurrent(
            EnvSpec environment, Memory cell, int layers, boolean shared, boolean previousAction) {
        List<InputSpec> inputs = new ArrayList<>(vectors(environment));
        if (previousAction) inputs.add(InputSpec.previousAction(environment.actions()));
        var actorMemory = new MemorySpec("actor.memory", cell, WIDTH, layers);
        var criticMemory = new MemorySpec("critic.memory", cell, WIDTH, layers);
        TowerSpec actor = tower("actor", inputs, actorMemory, environment.actions(), shared);
        TowerSpec critic = tower("critic", inputs, criticMemory, null, true);
        return new NetworkSpec(environment, shared ? List.of(actor) : List.of(actor, critic), GAUSSIAN);
    }

    public static NetworkPolicy initialized(NetworkSpec network) {
        var policy = new NetworkPolicy(network, Kernels.best());
        policy.parameters().initialize(7);
        return policy;
    }

    public static Checkpoint checkpoint(Policy policy) {
        var checkpoint = new Checkpoint();
        policy.save(checkpoint);
        return checkpoint;
    }
}
