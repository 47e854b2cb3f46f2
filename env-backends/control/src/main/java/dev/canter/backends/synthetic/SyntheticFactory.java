package dev.canter.backends.synthetic;

import dev.canter.backends.BuiltInFactory;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import java.util.List;

/** Provides {@code synthetic}, a {@link SyntheticEnv} whose spaces the settings choose. */
public final class SyntheticFactory extends BuiltInFactory<SyntheticFactory.Parameters> {
    /** The {@code env.*} settings of this environment. */
    public record Parameters(
            @Setting(
                    value = "[8]",
                    fixed = true,
                    doc = "The shape of an observation; an image is height, width, channels.")
            List<Integer> observation,

            @Setting(
                    value = "0",
                    fixed = true,
                    doc = "The options of a discrete action. With no action set, there are 2.")
            int discrete,

            @Setting(value = "0", fixed = true, doc = "The width of a continuous action.")
            int continuous) {
        private static final int MAX_VALUES = 1 << 24;
        private static final int MAX_ACTIONS = 1 << 16;

        public Parameters {
            observation = List.copyOf(observation);
            double values = observation.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
            String actions = "from 0 to " + MAX_ACTIONS;
            new Problems()
                    .require(
                            !observation.isEmpty()
                                    && observation.stream().allMatch(size -> size > 0)
                                    && values <= MAX_VALUES,
                            "env.observation",
                            observation,
                            "one or more positive sizes, with at most " + MAX_VALUES + " values in all")
                    .require(discrete >= 0 && discrete <= MAX_ACTIONS, "env.discrete", discrete, actions)
                    .require(continuous >= 0 && continuous <= MAX_ACTIONS, "env.continuous", continuous, actions)
                    .throwIfAny();
        }
    }

    public SyntheticFactory() {
        super("synthetic", "Fixed random observations and rewards of any shape, for benchmarks.", Parameters.class);
    }

    @Override
    public EnvSpec spec(Parameters parameters) {
        List<Integer> shape = parameters.observation();
        boolean colour = shape.size() == 3 && shape.getLast() == 3;
        Group group =
                new Group(ObservationSpace.DEFAULT_GROUP, colour ? ElementType.UINT8 : ElementType.FLOAT32, shape, 0);
        return EnvSpec.of(ObservationSpace.of(group), actions(parameters.discrete(), parameters.continuous()));
    }

    private static ActionSpace actions(int discrete, int continuous) {
        if (continuous == 0) return ActionSpace.discrete(discrete == 0 ? 2 : discrete);
        ActionSpace values = ActionSpace.continuous(continuous, -1, 1);
        return discrete == 0 ? values : values.and(ActionSpace.discrete(discrete));
    }

    @Override
    public VectorEnv create(Parameters parameters, Shard shard) {
        return new SyntheticEnv(spec(parameters), shard);
    }
}
