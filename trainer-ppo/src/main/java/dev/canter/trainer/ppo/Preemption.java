package dev.canter.trainer.ppo;

import dev.canter.trainer.config.DdppoConfig;
import dev.canter.trainer.spi.Peers;

/**
 * DD-PPO's preemption of slow ranks. A rank ends its rollout early once the share {@code rl.ddppo.sync_frac} of all
 * ranks has finished, provided that it has collected at least a quarter of its steps.
 */
final class Preemption {
    private final Peers ranks;
    private final int quorum;
    private final int steps;

    Preemption(Peers ranks, DdppoConfig config, int steps) {
        this.ranks = ranks;
        this.steps = steps;
        quorum = config.quorum(ranks.size());
    }

    void beginRollout() {
        if (isEnabled()) ranks.beginRace(quorum);
    }

    /** Whether the step that a lane is about to wait for, counted from 1, is its last in this rollout. */
    boolean isLastStep(int step) {
        return step == steps || (isEnabled() && 4L * step >= steps && ranks.raceIsDecided());
    }

    void endRollout() {
        if (isEnabled()) ranks.finishRace();
    }

    private boolean isEnabled() {
        return quorum < ranks.size();
    }
}
