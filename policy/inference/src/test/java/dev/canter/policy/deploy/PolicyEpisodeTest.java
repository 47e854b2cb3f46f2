package dev.canter.policy.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.SmallPolicies;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.config.Memory;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyEpisodeTest {
    private static final EnvSpec PRIVILEGED = EnvSpec.of(
            ObservationSpace.of(Group.floats("secret", 2), Group.floats("joints", 1)),
            ActionSpace.continuous(1, -1, 1));

    @ParameterizedTest
    @CsvSource({"GRU, 1, false, true", "LSTM, 1, true, true", "LSTM, 2, false, false"})
    void eachPlayerRemembersItsOwnEpisodeUntilItIsReset(
            Memory cell, int layers, boolean shared, boolean previousAction) {
        TrainedPolicy policy =
                load(SmallPolicies.recurrent(TestSpaces.GAUSSIAN.spec, cell, layers, shared, previousAction));
        PolicyEpisode episode = policy.newEpisode();
        PolicyEpisode other = policy.newEpisode();

        List<Float> first = play(episode);

        assertThat(first).doesNotHaveDuplicates();
        assertThat(play(other)).isEqualTo(first);
        assertThat(play(episode)).doesNotContainAnyElementsOf(first);
        episode.reset();
        assertThatThrownBy(() -> episode.act(1, 2)).isInstanceOf(BadInputException.class);
        assertThat(play(episode)).as("after a reset and a refused observation").isEqualTo(first);
    }

    private static TrainedPolicy load(NetworkSpec network) {
        return TrainedPolicy.from(SmallPolicies.checkpoint(SmallPolicies.initialized(network)));
    }

    private static List<Float> play(PolicyEpisode episode) {
        return Stream.generate(() -> episode.act(1, 2, 3).continuous(0))
                .limit(3)
                .toList();
    }

    @Test
    void whatOnlyTheCriticReadsIsNeitherNeededNorUsed() {
        List<InputSpec> all = SmallPolicies.vectors(PRIVILEGED);
        List<TowerSpec> towers = List.of(
                SmallPolicies.tower("actor", all.subList(1, 2), null, PRIVILEGED.actions(), false),
                SmallPolicies.tower("critic", all, null, null, true));
        PolicyEpisode episode = load(new NetworkSpec(PRIVILEGED, towers, SmallPolicies.GAUSSIAN))
                .newEpisode();

        float action = episode.act(0.5f).continuous(0);

        assertThat(episode.act(observation -> observation.put("joints", 0.5f)).continuous(0))
                .isEqualTo(action);
        assertThat(episode.act(observation -> {
                            observation.put("secret", 3, 4);
                            observation.put("joints", 0.5f);
                        })
                        .continuous(0))
                .isEqualTo(action);
        assertThat(episode.act(1.5f).continuous(0)).isNotEqualTo(action);
        assertThatThrownBy(() -> episode.act(observation -> observation.put("secret", 3, 4)))
                .hasMessageContaining("lacks joints");
    }
}
