package dev.canter.policy.pretrained;

import dev.canter.env.settings.Binder;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.factory.ActorCritic;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.network.NetworkPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A policy that was initialised, and then given what a file holds. */
record PretrainedStart(
        Map<String, Tensor> fresh, Map<String, Tensor> loaded, NetworkPolicy policy, List<String> description) {
    /** Settings are {@code key=value}, below {@code policy.} and apart by spaces. */
    static PretrainedStart from(Checkpoint file, EnvSpec environment, String settings) {
        PolicyConfig config = config(settings + " pretrained_weights=file");
        var policy = new NetworkPolicy(new ActorCritic().describe(config, environment), Kernels.best());
        PretrainedWeights weights = PretrainedWeights.fit(file, config, policy.spec());
        policy.parameters().initialize(99);
        Map<String, Tensor> fresh = tensors(policy);
        weights.applyTo(policy);
        return new PretrainedStart(fresh, tensors(policy), policy, weights.description());
    }

    static Map<String, Object> parse(String settings) {
        Map<String, Object> values = new HashMap<>();
        Pattern.compile("(\\S+)=(\\S+)")
                .matcher(settings)
                .results()
                .forEach(pair -> values.put(pair.group(1), pair.group(2)));
        return values;
    }

    static PolicyConfig config(String settings) {
        Map<String, Object> values = new HashMap<>();
        parse(settings).forEach((key, value) -> values.put("policy." + key, value));
        return Binder.bind(PolicyConfig.class, "policy", values);
    }

    static Map<String, Tensor> tensors(Policy policy) {
        var checkpoint = new Checkpoint();
        policy.save(checkpoint);
        Map<String, Tensor> tensors = new TreeMap<>();
        checkpoint.tensors().forEach((name, tensor) -> tensors.put(name.substring(Policy.PREFIX.length()), tensor));
        return tensors;
    }

    List<String> changed() {
        return loaded.keySet().stream()
                .filter(name -> !loaded.get(name).equals(fresh.get(name)))
                .toList();
    }

    float[] floats(String name) {
        return loaded.get(name).floats();
    }
}
