package dev.canter.policy.spec;

import dev.canter.env.space.EnvSpec;
import dev.canter.policy.layer.ParameterSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * A whole policy. One tower has the action head, whose outputs {@link GaussianSpec#headWidth} lists; the same or
 * another has the value head.
 */
public record NetworkSpec(EnvSpec environment, List<TowerSpec> towers, GaussianSpec gaussian) {
    public NetworkSpec {
        towers = List.copyOf(towers);
        NetworkChecks.require(environment, towers, gaussian);
    }

    /** The same network with normalisers that clip, as {@code policy.clip_observations} asks of any policy. */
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

    /** Whether it has the parameter that {@link GaussianSpec#parameter} names. */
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

    /** Whether it learns from sequences, and not from single samples. */
    public boolean hasMemory() {
        return towers.stream().anyMatch(tower -> tower.memory() != null);
    }

    /** The floats that frozen encoders keep with each sample, tower after tower. */
    public int cachedFeatures() {
        return towers.stream().mapToInt(TowerSpec::cachedFeatures).sum();
    }
}
