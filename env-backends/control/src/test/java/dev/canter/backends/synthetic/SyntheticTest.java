package dev.canter.backends.synthetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.backends.BuiltInEnvs;
import dev.canter.common.BadInputException;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.Group;
import dev.canter.env.space.Observations;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntheticTest {
    private static VectorEnv create(Map<String, String> settings) {
        return BuiltInEnvs.create("synthetic", settings, new Shard(4, new EnvOptions(1)));
    }

    @Test
    void settingsGiveTheActions() {
        ActionSpace values = ActionSpace.continuous(12, -1, 1);

        assertThat(create(Map.of()).spec().actions()).isEqualTo(ActionSpace.discrete(2));
        assertThat(create(Map.of("env.discrete", "4")).spec().actions()).isEqualTo(ActionSpace.discrete(4));
        assertThat(create(Map.of("env.continuous", "12")).spec().actions()).isEqualTo(values);
        assertThat(create(Map.of("env.continuous", "12", "env.discrete", "4"))
                        .spec()
                        .actions())
                .isEqualTo(values.and(ActionSpace.discrete(4)));
    }

    @Test
    void colourImagesAreBytesAndOtherImagesAreFractions() {
        Observations colour =
                create(Map.of("env.observation", "[6, 8, 3]")).initialize().observations();
        Observations depth =
                create(Map.of("env.observation", "[6, 8, 1]")).initialize().observations();

        assertThat(colour.space().groups()).containsExactly(Group.bytes("obs", 6, 8, 3));
        assertThat(IntStream.range(0, 144).map(i -> colour.bytes(0)[i]).distinct())
                .hasSizeGreaterThan(50);
        assertThat(depth.space().groups()).containsExactly(Group.floats("obs", 6, 8, 1));
        for (float value : depth.floats(0)) assertThat(value).isStrictlyBetween(0f, 1f);
    }

    @Test
    void oneStepInAHundredEndsAnEpisodeAndRewardsComeFromAFixedSet() {
        VectorEnv env = create(Map.of());
        Actions actions = new Actions(env.spec().actions(), 4);
        Set<Float> rewards = new HashSet<>();
        int endings = 0;

        for (int step = 0; step < 100_000; step++) {
            EnvState state = env.step(actions);
            rewards.add(state.reward(0));
            if (state.terminated(0)) endings++;
        }

        assertThat(endings).isCloseTo(1_000, within(100));
        assertThat(rewards).hasSize(64);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '=',
            value = {
                "env.observation=[]",
                "env.observation=[4, 0]",
                "env.observation=[65536, 65536]",
                "env.discrete=-1",
                "env.continuous=1000000"
            })
    void impossibleSettingsAreRefusedByKey(String key, String value) {
        assertThatThrownBy(() -> create(Map.of(key, value)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(key);
    }
}
