package dev.canter.gpu.check;

import dev.canter.env.settings.Binder;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.layer.Angle;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.policy.vision.AveragePool;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.Crop;
import dev.canter.policy.vision.Flatten;
import dev.canter.policy.vision.GroupNorm;
import dev.canter.policy.vision.MaxPool;
import dev.canter.policy.vision.Residual;
import dev.canter.policy.vision.Resize;
import dev.canter.policy.vision.SqueezeExcite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The small networks of {@link DeviceChecks}, each built around one part. Their sizes are awkward on purpose: few are a
 * multiple of a tile, and some are just beyond the size at which a kernel or a library takes another path.
 */
final class CheckedNetworks {
    /** {@code settings} are PPO's, by their keys without {@code rl.ppo.}. */
    record Case(String name, NetworkSpec network, Map<String, Object> settings, int rows) {}

    private static final ActionSpace MIXED = ActionSpace.continuous(3, -1, 1).and(ActionSpace.discrete(2, 5));
    private static final ObservationSpace VECTOR = ObservationSpace.vector(7);
    private static final Map<String, Object> SMALL =
            Map.of("hidden", "[9]", "shared", true, "encoder_size", 6, "embedding_size", 3);

    private final List<Case> cases = new ArrayList<>();

    private CheckedNetworks() {}

    static List<Case> all() {
        var networks = new CheckedNetworks();
        networks.addVectorLayers();
        networks.addImageLayers();
        networks.addEncoders();
        networks.addMemories();
        networks.addDistributions();
        networks.addUpdates();
        return networks.cases;
    }

    private void addVectorLayers() {
        for (String activation : List.of("none", "tanh", "relu", "elu", "sigmoid")) {
            add("dense, " + activation, standard(VECTOR, Map.of("hidden", "[19, 5]", "activation", activation)));
        }
        add("dense, wide", standard(VECTOR, Map.of("hidden", "[67, 131]", "shared", false)), Map.of(), 23);
        add("dense, long sums", standard(ObservationSpace.vector(1031), Map.of()));
        add("dense, many samples", standard(VECTOR, Map.of()), Map.of(), 131);
        var several = ObservationSpace.of(Group.floats("goal", 3), Group.ids("object", 2, 5), Group.ints("count", 2));
        add("embedding", standard(several, Map.of("vector_encoding", 4)), Map.of(), 15);
        add("angle", layers(new Shape(1, 1, 3), new Angle()));
        add("robust normaliser", standard(ObservationSpace.vector(45), Map.of()));
        add(
                "clipping normaliser",
                standard(ObservationSpace.vector(45), Map.of()).withClippedInputs());
    }

    private void addImageLayers() {
        var image = new Shape(9, 11, 6);
        add("convolution", layers(image, new Conv("conv", 5, 3, 1, 1, 1, true, Activation.TANH)));
        add("convolution, strided", layers(image, new Conv("conv", 7, 4, 3, 0, 1, true, Activation.ELU)));
        add("convolution, sparse", layers(image, new Conv("conv", 3, 1, 2, 0, 1, false, Activation.NONE)));
        add("convolution, grouped", layers(image, new Conv("conv", 9, 3, 2, 1, 3, false, Activation.NONE)));
        add("convolution, wide", layers(new Shape(3, 4, 68), new Conv("conv", 72, 3, 2, 1, 1, true, Activation.TANH)));
        add(
                "convolution, wide and grouped",
                layers(new Shape(5, 3, 16), new Conv("conv", 24, 3, 1, 1, 2, false, Activation.NONE)));
        add(
                "convolution of pixels",
                layers(new Shape(2, 3, 96), new Conv("conv", 88, 1, 1, 0, 1, true, Activation.TANH)));
        add("group norm", layers(new Shape(9, 11, 15), new GroupNorm("norm", 5, Activation.TANH)));
        add("group norm, one wide group", layers(new Shape(2, 1, 261), new GroupNorm("norm", 1, Activation.NONE)));
        add("squeeze-and-excitation", layers(new Shape(3, 5, 35), new SqueezeExcite("gate", 4)));
        add("max pool", layers(image, new MaxPool(3, 2, 1)));
        add("average pool", layers(image, new AveragePool(3, 2)));
        add("resize", layers(image, new Resize(4, 13)));
        add("crop", layers(image, new Crop(4, 7)));
        var branch = new Conv("branch", 6, 3, 1, 1, 1, true, Activation.NONE);
        add("residual block", layers(image, new Residual("block", branch, Sequential.of())));
    }

    private void addEncoders() {
        var cameras = ObservationSpace.of(Group.bytes("rgb", 37, 41, 3), Group.floats("depth", 37, 41, 1));
        add("simple_cnn, stacked images", standard(cameras, Map.of("stack_images", true)), Map.of(), 1);
        var depth = ObservationSpace.of(Group.floats("depth", 36, 38, 1), Group.floats("goal", 2));
        add("frozen encoders", standard(depth, Map.of("train_encoder", false, "shared", false)), Map.of(), 1);
        var large = ObservationSpace.of(Group.bytes("depth", 66, 70, 1));
        add("resnet18", standard(large, Map.of("encoder", "resnet18")), Map.of(), 1);
    }

    private void addMemories() {
        Map<String, Object> sequences = Map.of("num_steps", 7);
        for (String cell : List.of("gru", "lstm")) {
            add(cell, standard(VECTOR, Map.of("memory", cell, "memory_size", 35, "memory_layers", 2)), sequences, 3);
            add(
                    cell + ", two towers",
                    standard(VECTOR, Map.of("memory", cell, "memory_size", 5, "shared", false)),
                    sequences,
                    9);
            add(cell + ", wide", standard(VECTOR, Map.of("memory", cell, "memory_size", 131)), Map.of(), 2);
        }
    }

    private void addDistributions() {
        add("categorical", network(EnvSpec.of(VECTOR, ActionSpace.discrete(2)), Map.of()));
        add(
                "categorical, masked",
                network(EnvSpec.of(VECTOR, ActionSpace.discrete(3, 37)).withActionMask(), Map.of()));
        var continuous = EnvSpec.of(VECTOR, ActionSpace.continuous(35, -1, 1));
        add("gaussian", network(continuous, Map.of()));
        add("gaussian, tanh means", network(continuous, Map.of("action_activation", "tanh")));
        add("gaussian, deviations as outputs", network(continuous, Map.of("use_std_param", false)));
        add("gaussian, softplus", network(continuous, Map.of("use_softplus", true)));
        add("gaussian, plain deviations", network(continuous, Map.of("use_log_std", false, "use_std_param", false)));
        add("gaussian, clamped deviations", network(continuous, Map.of("min_log_std", -0.05, "max_log_std", 0.05)));
    }

    private void addUpdates() {
        NetworkSpec network = network(EnvSpec.of(VECTOR, MIXED).withActionMask(), Map.of());
        add("clipped value loss", network, Map.of("use_clipped_value_loss", true), 9);
        add("entropy bonus", network, Map.of("entropy_coef", 0.5, "use_normalized_advantage", false), 9);
        Map<String, Map<String, Object>> rules = new LinkedHashMap<>();
        rules.put("adam", Map.of("max_grad_norm", 1000));
        rules.put("gradient clipping", Map.of("max_grad_norm", 0.1));
        rules.put("adaptive learning rate", Map.of("use_adaptive_lr", true, "desired_kl", 0.0001));
        rules.put("adaptive entropy", Map.of("use_adaptive_entropy_pen", true, "entropy_coef", 0.5));
        rules.forEach((name, rule) -> {
            Map<String, Object> settings = new HashMap<>(rule);
            settings.putAll(Map.of("ppo_epoch", 2, "num_mini_batch", 2));
            add(name, network, settings, 23);
        });
    }

    private void add(String name, NetworkSpec network) {
        add(name, network, Map.of(), 3);
    }

    private void add(String name, NetworkSpec network, Map<String, Object> settings, int rows) {
        cases.add(new Case(name, network, settings, rows));
    }

    private static NetworkSpec standard(ObservationSpace observations, Map<String, Object> settings) {
        return network(EnvSpec.of(observations, MIXED), settings);
    }

    /** The default policy, made small, with these {@code policy.*} settings. */
    private static NetworkSpec network(EnvSpec environment, Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(SMALL);
        all.putAll(settings);
        PolicyConfig config = Binder.bind(PolicyConfig.class, "", all);
        return PolicyFactory.registry().get("policy.name", config.name()).describe(config, environment);
    }

    /** A network around one layer. A layer that learns comes before it, so that its input's gradient is checked too. */
    private static NetworkSpec layers(Shape shape, LayerSpec checked) {
        var group = Group.floats("image", shape.height(), shape.width(), 2);
        var first = new Conv("first", shape.channels(), 1, 1, 0, 1, true, Activation.NONE);
        var input = new InputSpec(
                group.name(),
                List.of(group.name()),
                new Shape(shape.height(), shape.width(), 2),
                null,
                Sequential.of(),
                Sequential.of(first, checked, new Flatten()));
        NetworkSpec plain = standard(VECTOR, Map.of());
        TowerSpec tower = plain.actor();
        return new NetworkSpec(
                EnvSpec.of(ObservationSpace.of(group), MIXED),
                List.of(new TowerSpec(List.of(input), tower.body(), null, tower.actionHead(), tower.valueHead())),
                plain.gaussian());
    }
}
