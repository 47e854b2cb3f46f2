package dev.canter.policy.onnx;

import dev.canter.common.ParallelFor;
import dev.canter.env.settings.Binder;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import dev.canter.policy.Collective;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.factory.ActorCritic;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.policy.vision.Flatten;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A policy with random weights and input statistics, and observations for it. */
record ExportFixture(NetworkSpec network) {
    static ExportFixture of(EnvSpec environment, Map<String, Object> policySettings) {
        Map<String, Object> settings = new HashMap<>(Map.of("policy.hidden", "[9, 6]"));
        policySettings.forEach((key, value) -> settings.put("policy." + key, value));
        return new ExportFixture(
                new ActorCritic().describe(Binder.bind(PolicyConfig.class, "policy", settings), environment));
    }

    static ExportFixture of(EnvSpec environment) {
        return of(environment, Map.of());
    }

    /** With one more layer at the end of each tower's body. */
    ExportFixture endingIn(LayerSpec layer) {
        List<TowerSpec> towers = network.towers().stream()
                .map(tower -> new TowerSpec(
                        tower.inputs(),
                        Sequential.of(tower.body(), layer),
                        tower.memory(),
                        tower.actionHead(),
                        tower.valueHead()))
                .toList();
        return new ExportFixture(new NetworkSpec(network.environment(), towers, network.gaussian()));
    }

    /** A policy of one input, which shows the outputs of its encoder through a linear head. */
    static ExportFixture encoding(int height, int width, int channels, LayerSpec... layers) {
        EnvSpec environment = EnvSpec.of(
                ObservationSpace.of(Group.floats("image", height, width, channels)),
                ActionSpace.continuous(3, -Float.MAX_VALUE, Float.MAX_VALUE));
        NetworkSpec linear = of(environment, Map.of("hidden", "[]", "shared", true, "encoder", "flatten")).network;
        var input = new InputSpec(
                "image",
                List.of("image"),
                new Shape(height, width, channels),
                new InputSpec.Normalizer(2),
                Sequential.of(),
                Sequential.of(Sequential.of(layers), new Flatten()));
        TowerSpec tower = new TowerSpec(
                List.of(input),
                Sequential.of(),
                null,
                linear.actor().actionHead(),
                linear.actor().valueHead());
        return new ExportFixture(new NetworkSpec(environment, List.of(tower), linear.gaussian()));
    }

    NetworkPolicy policy() {
        var random = new Random(3);
        var policy = new NetworkPolicy(network, Kernels.best());
        for (Parameter parameter : policy.parameters().all()) {
            List<Integer> shape = parameter.spec().shape();
            float[] values = new float[(int) parameter.spec().size()];
            double deviation = shape.size() == 1 ? 0.3 : 1.2 / Math.sqrt((double) values.length / shape.getFirst());
            // A loop that amplifies is chaotic, and would grow rounding errors without limit.
            if (parameter.spec().name().matches(".*(weight_hh|previous_action).*")) deviation /= 3;
            boolean isScale = shape.size() == 1 && parameter.spec().name().endsWith("weight");
            for (int i = 0; i < values.length; i++) values[i] = (float) random.nextGaussian(isScale ? 1 : 0, deviation);
            parameter.write(values, policy.parameters().values());
            parameter.refresh();
        }
        var seen = new Samples(network, 12, false);
        observe(seen.observations(), random, 1);
        policy.adaptInputs(seen, IntStream.range(0, 12).toArray(), 12, new ParallelFor(1), Collective.LOCAL);
        return policy;
    }

    Checkpoint checkpoint() {
        var checkpoint = new Checkpoint();
        policy().save(checkpoint);
        return checkpoint;
    }

    /** Fills every row. Floats are off centre and differ in spread, so that a missing normaliser shows. */
    void observe(Observations observations, Random random, float magnitude) {
        for (Group group : observations.space().inputs()) {
            for (int i = 0; i < observations.rows() * group.width(); i++) {
                switch (group.type()) {
                    case FLOAT32 ->
                        observations.floats(group.name())[i] =
                                magnitude * (float) random.nextGaussian(0.5, 1 + i % group.width() % 3);
                    case UINT8 -> observations.bytes(group.name())[i] = (byte) random.nextInt(256);
                    case INT32 ->
                        observations.ints(group.name())[i] =
                                group.categories() > 0 ? random.nextInt(group.categories()) : random.nextInt(-4, 9);
                }
            }
        }
        if (network.environment().hasActionMask()) mask(observations, random);
    }

    private void mask(Observations observations, Random random) {
        byte[] legal = observations.bytes(ObservationSpace.ACTION_MASK);
        for (int first = 0; first < legal.length; ) {
            for (int options : network.environment().actions().choices()) {
                for (int i = 0; i < options; i++) legal[first + i] = (byte) random.nextInt(2);
                legal[first + random.nextInt(options)] = 1;
                first += options;
            }
        }
    }
}
