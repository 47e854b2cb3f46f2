package dev.canter.policy.spec;

import dev.canter.env.space.EnvSpec;
import dev.canter.policy.layer.ParameterSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * The description of a policy's whole network. Exactly one tower has the action head, with the outputs that
 * {@link GaussianSpec#headWidth} lists, and exactly one, the same or another, has the value head.
 */
public record NetworkSpec(EnvSpec environment, List<TowerSpec> towers, GaussianSpec gaussian) {
    public NetworkSpec {
        towers = List.copyOf(towers);
        NetworkChecks.require(environment, towers, gaussian);
    }

    /**
     * The same network with normalisers that clip, which is what {@code policy.clip_observations} does to any policy.
     */
    public NetworkSpec withClippedInputs() {
        List<TowerSpec> clipped = towers.stream()
                .map(tower -> new TowerSpec(
                        tower.inputs().stream().map(InputSpec::clipped).toList(),
                        tower.body(),
                        tower.memory(),
                        tower.actionHead(),
                        tower.valueHead(),
                        tower.extraHeads()))
                .toList();
        return new NetworkSpec(environment, clipped, gaussian);
    }

    public List<ParameterSpec> parameters() {
        List<ParameterSpec> parameters = new ArrayList<>();
        towers.forEach(tower -> parameters.addAll(tower.parameters()));
        if (hasFreeSpreads()) {
            int continuous = environment.actions().continuousWidth();
            parameters.add(ParameterSpec.vector(gaussian.parameter(), continuous, gaussian.initialSpread()));
        }
        return parameters;
    }

    /** Whether the spreads of continuous actions are a parameter, the one that {@link GaussianSpec#parameter} names. */
    public boolean hasFreeSpreads() {
        return environment.actions().continuousWidth() > 0 && !gaussian.spreadIsOutput();
    }

    /** The tower with the action head. */
    public TowerSpec actor() {
        return towers.stream()
                .filter(tower -> tower.actionHead() != null)
                .findFirst()
                .orElseThrow();
    }

    public StateLayout state() {
        return StateLayout.of(towers, environment.actions());
    }

    /** Whether any tower has a recurrent memory, so that learning needs sequences and not single samples. */
    public boolean hasMemory() {
        return towers.stream().anyMatch(tower -> tower.memory() != null);
    }

    /** The floats that the frozen encoders of all towers cache with each sample. */
    public int cachedFeatures() {
        return towers.stream().mapToInt(TowerSpec::cachedFeatures).sum();
    }
}
