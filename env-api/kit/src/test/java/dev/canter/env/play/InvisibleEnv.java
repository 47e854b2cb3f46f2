package dev.canter.env.play;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;

/** An environment in which nothing happens, and which cannot be drawn. */
class InvisibleEnv implements Env {
    @Override
    public EnvSpec spec() {
        return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2));
    }

    @Override
    public void reset(Episode episode) {}

    @Override
    public void step(Action action, Step step) {}

    @Override
    public void observe(Observation out) {
        out.put(0);
    }
}
