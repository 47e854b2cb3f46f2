package dev.canter.policy;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import java.util.regex.Pattern;

/** Spaces with several kinds of input, and small networks for them. */
public final class MixedInputs {
    private static final ActionSpace ACTIONS = ActionSpace.continuous(1, -1, 1).and(ActionSpace.discrete(2, 3));

    /** A vector and two ids. */
    public static final EnvSpec BLIND = EnvSpec.of(
                    ObservationSpace.of(Group.floats("goal", 2), Group.ids("object", 2, 3)), ACTIONS)
            .withActionMask();

    /** Those and two cameras. */
    public static final EnvSpec SIGHTED = EnvSpec.of(
                    ObservationSpace.of(
                            Group.floats("goal", 2),
                            Group.ids("object", 2, 3),
                            Group.bytes("rgb", 36, 37, 2),
                            Group.floats("depth", 36, 37, 1)),
                    ACTIONS)
            .withActionMask();

    private MixedInputs() {}

    public static AgentFixture.Builder remembering(EnvSpec environment, String cell) {
        return AgentFixture.of(environment)
                .policy("memory", cell)
                .policy("memory_size", 5)
                .policy("embedding_size", 2)
                .policy("encoder_size", 6);
    }

    /** Applies policy settings written as {@code key=value key=value}. */
    public static AgentFixture.Builder with(AgentFixture.Builder builder, String options) {
        Pattern.compile("(\\w+)=(\\S+)")
                .matcher(options)
                .results()
                .forEach(option -> builder.policy(option.group(1), option.group(2)));
        return builder;
    }
}
