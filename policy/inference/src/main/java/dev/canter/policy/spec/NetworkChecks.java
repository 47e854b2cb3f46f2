package dev.canter.policy.spec;

import dev.canter.common.validation.Problems;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that a {@link NetworkSpec} is consistent and fits its environment's spaces. */
final class NetworkChecks {
    private final ObservationSpace space;
    private final Problems problems = new Problems();
    private final Map<String, InputSpec> firstInputByName = new HashMap<>();

    private NetworkChecks(ObservationSpace space) {
        this.space = space;
    }

    static void require(EnvSpec environment, List<TowerSpec> towers, GaussianSpec gaussian) {
        NetworkChecks checks = new NetworkChecks(environment.observations());
        for (TowerSpec tower : towers) {
            tower.inputs().forEach(input -> checks.checkInput(input, environment.actions()));
            checks.problems
                    .require(!tower.inputs().isEmpty(), "the inputs of a tower", "none", "at least one")
                    .require(
                            tower.actionHead() != null || tower.valueHead() != null,
                            "the heads of a tower",
                            "none",
                            "at least one");
        }
        checks.problems.throwIfAny();
        checks.checkHead(towers, TowerSpec::actionHead, "action", gaussian.headWidth(environment.actions()));
        checks.checkHead(towers, TowerSpec::valueHead, "value", 1);
        checks.checkExtraHeads(towers);
        checks.problems.throwIfAny();
    }

    private void checkHead(
            List<TowerSpec> towers, Function<TowerSpec, @Nullable LayerSpec> head, String kind, int width) {
        List<Shape> outputs = towers.stream()
                .flatMap(tower -> Stream.ofNullable(head.apply(tower)).map(layer -> layer.output(tower.features())))
                .toList();
        problems.require(
                outputs.equals(List.of(Shape.vector(width))),
                "the outputs of the " + kind + " heads",
                outputs,
                "one of " + Shape.vector(width));
    }

    /** Losses find a head by its name, and read one row of outputs for each sample. */
    private void checkExtraHeads(List<TowerSpec> towers) {
        Set<String> names = new HashSet<>(List.of(TowerSpec.ACTION, TowerSpec.VALUE));
        for (TowerSpec tower : towers) {
            tower.extraHeads().forEach((name, head) -> {
                if (!names.add(name)) {
                    problems.add("the network has two heads named " + name + "; give each head its own name");
                }
                Shape output = head.output(tower.features());
                problems.require(output.positions() == 1, "the outputs of the head " + name, output, "a vector");
            });
        }
    }

    private void checkInput(InputSpec input, ActionSpace actions) {
        String key = "the network's input " + input.name();
        if (input.readsPreviousAction()) {
            Shape needed = Shape.vector(StateLayout.actionWidth(actions));
            problems.require(
                    input.shape().equals(needed) && input.normalizer() == null,
                    key,
                    input.shape(),
                    needed + " and not normalised");
        } else {
            checkGroups(input, key);
        }
        Shape encoded = input.encoder().output(input.afterFrozen());
        problems.require(
                        input.frozen().layers().isEmpty() || input.afterFrozen().positions() == 1,
                        "the frozen encoding of " + input.name(),
                        input.afterFrozen(),
                        "a vector")
                .require(encoded.positions() == 1, "the encoding of " + input.name(), encoded, "a vector");
        // Inputs with the same name share their statistics, so they must read the same values in the same way.
        InputSpec first = firstInputByName.computeIfAbsent(input.name(), name -> input);
        if (!first.groups().equals(input.groups())
                || !first.shape().equals(input.shape())
                || !Objects.equals(first.normalizer(), input.normalizer())) {
            problems.add("the network reads " + input.name()
                    + " in two ways; give it the same groups, shape and normaliser everywhere");
        }
    }

    private void checkGroups(InputSpec input, String key) {
        List<String> unknown =
                input.groups().stream().filter(name -> space.find(name) < 0).toList();
        if (!unknown.isEmpty()) {
            problems.add("the network reads observation groups " + unknown + ", but the environment has " + space);
            return;
        }
        List<Group> groups = input.groups().stream().map(space::group).toList();
        int positions = input.shape().positions();
        boolean fits = groups.stream().allMatch(group -> hasPositions(group, input.shape()))
                && groups.stream().mapToLong(Group::width).sum()
                        == (long) positions * input.shape().channels();
        problems.require(fits, key, input.shape(), "shaped like " + groups);
    }

    /** Compares height and width, because an image with the two swapped has as many values but would be misread. */
    private static boolean hasPositions(Group group, Shape shape) {
        if (group.shape().size() != 3 || shape.positions() == 1) return group.width() % shape.positions() == 0;
        return group.shape().subList(0, 2).equals(List.of(shape.height(), shape.width()));
    }
}
