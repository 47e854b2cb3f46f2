package dev.canter.policy.agent.internal;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.policy.agent.AgentManager;
import java.util.List;

/**
 * Numbers the agents of a run. A row is one environment, which steps and resets as a whole. Each agent in it has its
 * own <em>trajectory</em>, and trainers index storage, recurrent states and random streams by trajectory. No run has
 * more than one agent in a row yet.
 */
public record AgentLayout(int agentsPerRow) {
    /**
     * The layout that an agent manager asks for.
     *
     * @throws BadInputException if it asks for several agents in a row
     */
    public static AgentLayout of(AgentManager agent) {
        new Problems()
                .require(
                        agent.maskShape().equals(List.of(1)),
                        "the mask shape of rl.agent.type",
                        agent.maskShape(),
                        "[1], as each row has one agent")
                .throwIfAny();
        return new AgentLayout(1);
    }

    /** The trajectory of an agent. Those of one row are adjacent. */
    public int trajectory(int row, int agent) {
        return row * agentsPerRow + agent;
    }

    /** The number of trajectories in this many rows. */
    public int trajectories(int rows) {
        return rows * agentsPerRow;
    }
}
