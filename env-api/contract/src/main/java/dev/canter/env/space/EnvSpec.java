package dev.canter.env.space;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The observations, actions, time limit and episode metrics of an environment.
 *
 * @param maxEpisodeSteps the step on which an episode is truncated, or 0 for no limit
 * @param metrics the names of the episode metrics that steps may report
 */
public record EnvSpec(ObservationSpace observations, ActionSpace actions, int maxEpisodeSteps, List<String> metrics) {
    public EnvSpec {
        metrics = List.copyOf(metrics);
        Problems problems = new Problems()
                .atLeast("the time limit of an episode", maxEpisodeSteps, 0)
                .require(
                        Set.copyOf(metrics).size() == metrics.size()
                                && metrics.stream().noneMatch(String::isBlank),
                        "the episode metrics",
                        metrics,
                        "distinct names")
                .require(
                        !metrics.contains("reward"),
                        "the episode metrics",
                        metrics,
                        "named other than reward, which is the return");
        int mask = observations.find(ObservationSpace.ACTION_MASK);
        if (mask >= 0) {
            Group given = observations.groups().get(mask);
            problems.require(
                    given.type() == ElementType.UINT8 && given.shape().equals(List.of(actions.options())),
                    "the action mask",
                    given,
                    "uint8[" + actions.options() + "]; declare it with withActionMask()");
        }
        problems.throwIfAny();
    }

    /** A spec with no time limit, metrics or mask. */
    public static EnvSpec of(ObservationSpace observations, ActionSpace actions) {
        return new EnvSpec(observations, actions, 0, List.of());
    }

    public EnvSpec withTimeLimit(int steps) {
        return new EnvSpec(observations, actions, steps, metrics);
    }

    public EnvSpec withMetrics(String... names) {
        return new EnvSpec(observations, actions, maxEpisodeSteps, List.of(names));
    }

    /** Declares that every observation comes with a mask over the options of the discrete actions. */
    public EnvSpec withActionMask() {
        if (actions.discreteWidth() == 0) {
            throw new BadInputException("an action mask needs discrete actions, but these are " + actions);
        }
        List<Group> groups = new ArrayList<>(observations.inputs());
        groups.add(Group.bytes(ObservationSpace.ACTION_MASK, actions.options()));
        return new EnvSpec(new ObservationSpace(groups), actions, maxEpisodeSteps, metrics);
    }

    public boolean hasActionMask() {
        return observations.find(ObservationSpace.ACTION_MASK) >= 0;
    }
}
