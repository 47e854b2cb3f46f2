package dev.canter.policy.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Rig;
import dev.canter.policy.Senses;
import dev.canter.policy.Task;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyEpisodeTest {
    private static final EnvSpec PRIVILEGED = EnvSpec.of(
            ObservationSpace.of(Group.floats("secret", 2), Group.floats("joints", 1)),
            ActionSpace.continuous(1, -1, 1));

    @ParameterizedTest
    @ValueSource(
            strings = {"memory=gru", "memory=lstm shared=true", "memory=lstm memory_layers=2 previous_action=false"})
    void eachHandleRemembersItsOwnEpisodeUntilItIsReset(String options) {
        TrainedPolicy policy = TrainedPolicy.from(Senses.with(Rig.of(Task.GAUSSIAN), options + " memory_size=5")
                .build()
                .train(0, 1)
                .state());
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

    private static List<Float> play(PolicyEpisode episode) {
        return Stream.generate(() -> episode.act(1, 2, 3).continuous(0))
                .limit(3)
                .toList();
    }

    @Test
    void whatOnlyTheCriticReadsIsNeitherNeededNorUsed() {
        Rig rig = Rig.of(PRIVILEGED).policy("actor_inputs", "[joints]").build().train(0, 1);
        PolicyEpisode episode = TrainedPolicy.from(rig.state()).newEpisode();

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
