package dev.canter.policy.spec;

import dev.canter.common.BadInputException;
import dev.canter.common.Named;
import dev.canter.common.Registry;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.config.PolicyConfig;
import java.util.Map;
import java.util.ServiceLoader;

/** A service that turns settings into a network. {@code policy.name} picks one. */
public interface PolicyFactory extends Named {
    /**
     * The network for an environment.
     *
     * @throws BadInputException if the settings do not suit the environment
     */
    NetworkSpec describe(PolicyConfig config, EnvSpec environment);

    /** Defaults that replace the usual ones when this policy is chosen, by full key, such as {@code policy.shared}. */
    default Map<String, Object> defaults() {
        return Map.of();
    }

    static Registry<PolicyFactory> registry() {
        return new Registry<>("policy", ServiceLoader.load(PolicyFactory.class));
    }
}
