package dev.canter.trainer.scoring;

import dev.canter.env.EnvState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import dev.canter.policy.Policy;

/** Plays numbered episodes in an environment of this thread. A row that ends stays as it is, to be looked at. */
public final class PlaybackRunner {
    private final VectorEnv env;
    private final EpisodeActor driver;
    private final Actions actions;

    public PlaybackRunner(VectorEnv env, Policy policy, boolean sampled) {
        this.env = env;
        driver = new EpisodeActor(policy, env.rows(), env.shard().options().seed(), sampled);
        actions = new Actions(env.spec().actions(), env.rows());
        env.setAutoReset(false);
    }

    public EnvState begin(int row, long episode) {
        driver.begin(row, episode);
        return env.resetToEpisode(row, episode);
    }

    public EnvState step() {
        driver.see(0, env.state().observations(), env.rows());
        driver.choose();
        driver.deliver(0, actions);
        return env.step(actions);
    }
}
