package dev.canter.policy.onnx;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.StateLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inputs and outputs of an exported policy. Those that a policy does not have are null.
 *
 * @param observations the input for each group that the actor reads, by the group's name
 */
record ModelSignature(
        Map<String, TensorPort> observations,
        @Nullable TensorPort mask,
        @Nullable TensorPort discrete,
        @Nullable TensorPort continuous,
        @Nullable TensorPort stateIn,
        @Nullable TensorPort stateOut) {
    static final String STATE_IN = "state_in";

    private static final String ACTIONS = "actions";
    private static final String CONTINUOUS_ACTIONS = "continuous_actions";
    private static final String STATE_OUT = "state_out";

    /** An observation group with one of these names gets a prefix, so that all names in the model are distinct. */
    private static final Set<String> RESERVED = Set.of(ACTIONS, CONTINUOUS_ACTIONS, STATE_IN, STATE_OUT);

    static ModelSignature of(NetworkSpec network) {
        EnvSpec environment = network.environment();
        ActionSpace actions = environment.actions();
        boolean hasState = network.state().actingSize() > 0;
        return new ModelSignature(
                observations(network),
                environment.hasActionMask() ? mask(actions) : null,
                actions.discreteWidth() > 0 ? discrete(actions) : null,
                actions.continuousWidth() > 0 ? continuous(actions) : null,
                hasState ? stateIn(network) : null,
                hasState ? stateOut(network) : null);
    }

    List<TensorPort> inputs() {
        return Stream.concat(observations.values().stream(), present(mask, stateIn))
                .toList();
    }

    List<TensorPort> outputs() {
        return present(discrete, continuous, stateOut).toList();
    }

    private static Stream<TensorPort> present(@Nullable TensorPort... ports) {
        return Stream.of(ports).filter(Objects::nonNull);
    }

    private static Map<String, TensorPort> observations(NetworkSpec network) {
        Set<String> read = network.actor().inputs().stream()
                .flatMap(input -> input.groups().stream())
                .collect(Collectors.toSet());
        Map<String, TensorPort> ports = new LinkedHashMap<>();
        for (Group group : network.environment().observations().groups()) {
            if (read.contains(group.name())) ports.put(group.name(), observation(group, read.size() == 1));
        }
        return ports;
    }

    private static TensorPort observation(Group group, boolean alone) {
        String name = RESERVED.contains(group.name()) ? "obs." + group.name() : group.name();
        return new TensorPort(
                alone ? ObservationSpace.DEFAULT_GROUP : name,
                group.type() == ElementType.UINT8 ? DataType.UINT8 : DataType.FLOAT,
                group.shape(),
                "The observation group " + group.name() + ", raw: neither scaled nor normalised."
                        + (group.shape().size() == 3 ? " An image is height, width, channels." : "")
                        + (group.categories() > 0 ? " Ids from 0 to " + (group.categories() - 1) + "." : ""));
    }

    private static TensorPort mask(ActionSpace actions) {
        return new TensorPort(
                ObservationSpace.ACTION_MASK,
                DataType.BOOL,
                List.of(actions.options()),
                "True for each legal option, one decision after another. Each decision needs at least one.");
    }

    private static TensorPort discrete(ActionSpace actions) {
        return new TensorPort(
                ACTIONS,
                DataType.INT64,
                actions.discreteWidth() == 1 ? List.of() : List.of(actions.discreteWidth()),
                "The option chosen for each decision, counted from 0. The numbers of options are " + actions.choices()
                        + ".");
    }

    private static TensorPort continuous(ActionSpace actions) {
        return new TensorPort(
                actions.discreteWidth() > 0 ? CONTINUOUS_ACTIONS : ACTIONS,
                DataType.FLOAT,
                List.of(actions.continuousWidth()),
                "Continuous values as the environment takes them, already rescaled and within " + actions.bounds()
                        + ".");
    }

    private static TensorPort stateIn(NetworkSpec network) {
        StateLayout layout = network.state();
        return new TensorPort(
                STATE_IN,
                DataType.FLOAT,
                List.of(layout.actingSize()),
                "Zeros at the start of an episode, and then the last " + STATE_OUT + ". It holds "
                        + layout.previousAction() + " values for the previous action, then " + layout.actorMemory()
                        + " of memory.");
    }

    private static TensorPort stateOut(NetworkSpec network) {
        return new TensorPort(
                STATE_OUT,
                DataType.FLOAT,
                List.of(network.state().actingSize()),
                "The " + STATE_IN + " of the episode's next step.");
    }
}
