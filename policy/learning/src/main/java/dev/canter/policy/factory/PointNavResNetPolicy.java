package dev.canter.policy.factory;

import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.PolicyFactory;
import java.util.List;
import java.util.Map;

/** The habitat-baselines policy of this name: a recurrent memory over a ResNet and encodings of other sensors. */
public final class PointNavResNetPolicy implements PolicyFactory {
    /** The sensors whose last value is an angle, provided that they have this width. */
    private static final Map<String, Integer> ANGLES =
            Map.of("pointgoal_with_gps_compass", 2, "heading", 1, "compass", 1);

    @Override
    public String name() {
        return "PointNavResNetPolicy";
    }

    @Override
    public Map<String, Object> defaults() {
        return HabitatPolicies.defaults(Map.of("policy.encoder", "resnet18", "policy.vector_encoding", 32));
    }

    @Override
    public NetworkSpec describe(PolicyConfig config, EnvSpec environment) {
        List<String> angles = environment.observations().inputs().stream()
                .filter(group -> ANGLES.getOrDefault(group.name(), 0) == group.width())
                .map(Group::name)
                .toList();
        PolicyConfig withAngles = config.angles().isEmpty() ? HabitatPolicies.with(config, "angles", angles) : config;
        return new ActorCritic().describe(withAngles, environment);
    }
}
