package dev.canter.trainer.scoring;

import dev.canter.env.EnvState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import dev.canter.policy.Policy;

/**
 * Steps an environment with a policy on the calling thread, for playback and for evaluation videos. A row whose episode
 * has ended is not reset until {@link #beginEpisode}, so that its last state can be drawn.
 */
public final class PlaybackRunner {
    private final VectorEnv env;
    private final EpisodeActor actor;
    private final Actions actions;

    public PlaybackRunner(VectorEnv env, Policy policy, boolean sampled) {
        this.env = env;
        actor = new EpisodeActor(policy, env.rows(), env.shard().options().seed(), sampled);
        actions = new Actions(env.spec().actions(), env.rows());
        env.setAutoReset(false);
    }

    public EnvState beginEpisode(int row, long episode) {
        actor.beginEpisode(row, episode);
        return env.resetToEpisode(row, episode);
    }

    public EnvState step() {
        actor.setObservations(0, env.state().observations(), env.rows());
        actor.chooseActions();
        actor.copyActions(0, actions);
        return env.step(actions);
    }
}
