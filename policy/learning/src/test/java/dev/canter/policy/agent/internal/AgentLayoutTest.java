package dev.canter.policy.agent.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.SingleAgentManager;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgentLayoutTest {
    private final AgentFixture fixture = AgentFixture.of(TestSpaces.CATEGORICAL).build();

    @Test
    void withOneAgentTheTrajectoryIsTheRow() {
        assertThat(AgentLayout.of(fixture.agent).trajectory(5, 0)).isEqualTo(5);
    }

    @Test
    void theAgentsOfARowHaveAdjacentTrajectories() {
        var layout = new AgentLayout(3);

        assertThat(List.of(layout.trajectory(0, 2), layout.trajectory(1, 0), layout.trajectory(1, 2)))
                .containsExactly(2, 3, 5);
        assertThat(layout.trajectories(2)).isEqualTo(6);
    }

    @Test
    void anAgentManagerWithSeveralAgentsInARowIsRefused() {
        var twoAgents = new SingleAgentManager(fixture.setup, AgentParts.standard(fixture.setup)) {
            @Override
            public List<Integer> maskShape() {
                return List.of(2);
            }
        };

        assertThatThrownBy(() -> AgentLayout.of(twoAgents))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("rl.agent.type", "[2]", "each row has one agent");
    }
}
