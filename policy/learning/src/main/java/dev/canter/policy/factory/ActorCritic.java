package dev.canter.policy.factory;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.Memory;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.spec.GaussianSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.MemorySpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.policy.spec.TowerSpec;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The default policy: input encoders, hidden layers and an optional memory, in one shared tower or in two. */
public final class ActorCritic implements PolicyFactory {
    /** The gain of orthogonal initialisation that keeps the scale of a signal through a ReLU. */
    static final double HIDDEN_GAIN = Math.sqrt(2);

    /** Makes the first logits and means small, so that the initial policy has almost no preference. */
    private static final double ACTION_GAIN = 0.01;

    @Override
    public String name() {
        return "actor_critic";
    }

    @Override
    public NetworkSpec describe(PolicyConfig config, EnvSpec environment) {
        var inputs = new StandardInputs(config, environment);
        GaussianSpec gaussian = GaussianSpec.of(config);
        Dense actionHead = actionHead(gaussian, environment.actions());
        var valueHead = new Dense("value_head", 1, Activation.NONE, 1);
        List<TowerSpec> towers = config.shared()
                ? List.of(tower("shared", inputs.of("shared", config.actorInputs()), config, actionHead, valueHead))
                : List.of(
                        tower("actor", inputs.of("actor", config.actorInputs()), config, actionHead, null),
                        tower("critic", inputs.of("critic", config.criticInputs()), config, null, valueHead));
        return new NetworkSpec(environment, towers, gaussian);
    }

    private static Dense actionHead(GaussianSpec gaussian, ActionSpace actions) {
        int spreads = gaussian.spreadIsOutput() ? actions.continuousWidth() : 0;
        return new Dense(
                "action_head",
                gaussian.headWidth(actions),
                Activation.NONE,
                ACTION_GAIN,
                Collections.nCopies(spreads, gaussian.initialSpread()));
    }

    private static TowerSpec tower(
            String name,
            List<InputSpec> inputs,
            PolicyConfig config,
            @Nullable Dense actionHead,
            @Nullable Dense valueHead) {
        var body = new Sequential(IntStream.range(0, config.hidden().size())
                .<LayerSpec>mapToObj(
                        i -> new Dense(name + ".hidden." + i, config.hidden().get(i), config.activation(), HIDDEN_GAIN))
                .toList());
        MemorySpec memory = config.memory() == Memory.NONE
                ? null
                : new MemorySpec(name + ".memory", config.memory(), config.memorySize(), config.memoryLayers());
        return new TowerSpec(inputs, body, memory, actionHead, valueHead);
    }
}
