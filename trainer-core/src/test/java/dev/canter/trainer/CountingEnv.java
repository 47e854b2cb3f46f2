package dev.canter.trainer;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;

/** Shows how many steps its episode has taken, and ends it after three that earn 1 in all. It cannot save its state. */
public class CountingEnv implements Env {
    public int count;

    @Override
    public EnvSpec spec() {
        return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.continuous(1, -1, 1));
    }

    @Override
    public void reset(Episode episode) {
        count = 0;
    }

    @Override
    public void step(Action action, Step step) {
        count++;
        step.reward(count == 3 ? 0.5 : 0.25);
        if (count == 3) end(step);
    }

    public void end(Step step) {
        step.terminate();
    }

    @Override
    public void observe(Observation out) {
        out.put((float) count);
    }
}
