package dev.canter.policy.factory;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.ImageEncoder;
import dev.canter.policy.config.Memory;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.layer.Angle;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.Embedding;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.vision.Crop;
import dev.canter.policy.vision.ImageEncoders;
import dev.canter.policy.vision.Resize;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Describes the inputs of {@link ActorCritic}'s towers, with an encoder that suits each observation group. Images come
 * first, then the other groups, then the previous action.
 */
final class StandardInputs {
    private final PolicyConfig config;
    private final EnvSpec environment;

    StandardInputs(PolicyConfig config, EnvSpec environment) {
        this.config = config;
        this.environment = environment;
        List<Group> groups = environment.observations().inputs();
        Problems problems = new Problems();
        checkNames("policy.actor_inputs", config.actorInputs(), groups, problems);
        checkNames("policy.critic_inputs", config.criticInputs(), groups, problems);
        checkNames(
                "policy.angles",
                config.angles(),
                groups.stream()
                        .filter(group -> !isImage(group) && group.type() == ElementType.FLOAT32)
                        .toList(),
                problems);
        problems.throwIfAny();
    }

    private static void checkNames(String key, List<String> names, List<Group> allowed, Problems problems) {
        boolean known = allowed.stream().map(Group::name).toList().containsAll(names);
        problems.require(
                known && Set.copyOf(names).size() == names.size(),
                key,
                names,
                "distinct names among the groups " + allowed);
    }

    /** The inputs of a tower that reads these groups, or all if none is named. */
    List<InputSpec> of(String tower, List<String> names) {
        ObservationSpace space = environment.observations();
        List<Group> groups = names.isEmpty()
                ? space.inputs()
                : names.stream().map(space::group).toList();
        Map<Object, List<Group>> stacks = groups.stream()
                .filter(this::isImage)
                .collect(Collectors.groupingBy(
                        image -> config.stackImages() ? image.shape().subList(0, 2) : image,
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<InputSpec> inputs = new ArrayList<>();
        stacks.values().forEach(stack -> inputs.add(image(tower, stack)));
        groups.stream()
                .filter(group -> !isImage(group))
                .forEach(group -> inputs.add(vector(tower + "." + group.name(), group)));
        if (config.memory() != Memory.NONE && config.previousAction()) {
            inputs.add(InputSpec.previousAction(
                    environment.actions(),
                    new Dense(tower + ".previous_action", config.embeddingSize(), Activation.NONE, 1)));
        }
        return inputs;
    }

    private boolean isImage(Group group) {
        return group.shape().size() == 3 && group.categories() == 0 && config.encoder() != ImageEncoder.FLATTEN;
    }

    private InputSpec vector(String prefix, Group group) {
        if (group.categories() > 0) {
            return InputSpec.vector(
                    group, false, new Embedding(prefix + ".embedding", group.categories(), config.embeddingSize()));
        }
        boolean angle = config.angles().contains(group.name());
        List<LayerSpec> layers = new ArrayList<>();
        if (angle) layers.add(new Angle());
        if (config.vectorEncoding() > 0) {
            layers.add(new Dense(prefix + ".linear", config.vectorEncoding(), Activation.NONE, 1));
        }
        return InputSpec.vector(group, config.normalizeObservations() && !angle, layers.toArray(LayerSpec[]::new));
    }

    private InputSpec image(String tower, List<Group> stack) {
        List<String> names = stack.stream().map(Group::name).toList();
        String name = String.join("+", names);
        String prefix = tower + "." + name + ".";
        List<Integer> size = stack.getFirst().shape();
        Shape shape = new Shape(
                size.get(0),
                size.get(1),
                stack.stream().mapToInt(group -> group.shape().get(2)).sum());

        List<LayerSpec> layers = new ArrayList<>();
        if (config.resize() > 0) {
            long shorter = Math.min(shape.height(), shape.width());
            int height = (int) ((long) shape.height() * config.resize() / shorter);
            int width = (int) ((long) shape.width() * config.resize() / shorter);
            layers.add(new Resize(height, width));
        }
        if (!config.crop().isEmpty()) {
            layers.add(new Crop(config.crop().get(0), config.crop().get(1)));
        }
        layers.addAll(encoder(prefix, new Sequential(layers).output(shape)).layers());
        Sequential frozen = new Sequential(config.trainEncoder() ? List.of() : layers);
        if (!config.trainEncoder()) layers.clear();
        layers.add(new Dense(prefix + "linear", config.encoderSize(), Activation.RELU, ActorCritic.HIDDEN_GAIN));
        var normalizer = config.normalizeObservations() ? imageNormalizer(stack) : null;
        return new InputSpec(name, names, shape, normalizer, frozen, new Sequential(layers));
    }

    /** Bytes have a known range and need no robust normaliser. Floats may be in any unit, and may have outliers. */
    private static InputSpec.Normalizer imageNormalizer(List<Group> stack) {
        long bytes = stack.stream()
                .filter(group -> group.type() == ElementType.UINT8)
                .count();
        return new InputSpec.Normalizer(bytes > 0 ? InputSpec.MIN_IMAGE_VARIANCE : 0, bytes < stack.size());
    }

    private Sequential encoder(String prefix, Shape input) {
        try {
            return config.encoder() == ImageEncoder.SIMPLE_CNN
                    ? ImageEncoders.simpleCnn(prefix, input)
                    : resNet(prefix, input);
        } catch (BadInputException e) {
            throw new BadInputException(
                    e.getMessage() + " with policy.resize, or read it as a vector with policy.encoder = flatten", e);
        }
    }

    private Sequential resNet(String prefix, Shape input) {
        String backbone = ImageEncoders.backbones().stream()
                .filter(config.encoder().name()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow();
        return ImageEncoders.resNet(prefix, backbone, input);
    }
}
