package dev.canter.policy;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;

/** The spaces of an environment for each kind of action head. */
public enum TestSpaces {
    CATEGORICAL(spec(ActionSpace.discrete(3))),
    MULTI_DISCRETE(spec(ActionSpace.discrete(2, 4, 3))),
    MASKED(spec(ActionSpace.discrete(3, 4)).withActionMask()),
    GAUSSIAN(spec(ActionSpace.continuous(2, -1, 1))),
    MIXED(EnvSpec.of(
                    ObservationSpace.of(Group.floats("obs", 3), Group.bytes("pixels", 2, 2), Group.ints("counts", 2)),
                    ActionSpace.continuous(2, -1, 3).and(ActionSpace.discrete(2, 3)))
            .withActionMask());

    public final EnvSpec spec;

    TestSpaces(EnvSpec spec) {
        this.spec = spec;
    }

    private static EnvSpec spec(ActionSpace actions) {
        return EnvSpec.of(ObservationSpace.vector(3), actions);
    }
}
