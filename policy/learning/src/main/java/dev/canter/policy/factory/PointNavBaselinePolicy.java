package dev.canter.policy.factory;

import dev.canter.common.BadInputException;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.PolicyFactory;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The habitat-baselines policy of this name: a GRU that reads the output of three convolutions and the raw goal. */
public final class PointNavBaselinePolicy implements PolicyFactory {
    private static final List<String> CAMERAS = List.of("rgb", "depth");
    /** The policy reads the first of these groups that the environment has. */
    private static final List<String> GOALS = List.of("pointgoal_with_gps_compass", "pointgoal", "imagegoal");

    @Override
    public String name() {
        return "PointNavBaselinePolicy";
    }

    @Override
    public Map<String, Object> defaults() {
        return HabitatPolicies.defaults(
                Map.of("policy.previous_action", false, "policy.normalize_observations", false));
    }

    @Override
    public NetworkSpec describe(PolicyConfig config, EnvSpec environment) {
        if (!config.actorInputs().isEmpty()) return new ActorCritic().describe(config, environment);
        Predicate<String> present = name -> environment.observations().find(name) >= 0;
        String goal = GOALS.stream()
                .filter(present)
                .findFirst()
                .orElseThrow(() -> new BadInputException("policy.name = " + name() + " needs one of " + GOALS
                        + ", but the observations are " + environment.observations()
                        + "; use PointNavResNetPolicy, or set policy.actor_inputs"));
        List<String> inputs =
                Stream.concat(CAMERAS.stream().filter(present), Stream.of(goal)).toList();
        return new ActorCritic().describe(HabitatPolicies.with(config, "actor_inputs", inputs), environment);
    }
}
