package dev.canter.env.play;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.util.List;

/** A ball that rolls a metre along x in each step. */
class BallEnv implements Env, Drawable {
    private int x;

    static VectorEnv rows(int rows) {
        return VectorEnv.of(BallEnv::new, new Shard(rows, new EnvOptions(1)));
    }

    static EnvState roll(VectorEnv env) {
        return env.step(new Actions(env.spec().actions(), env.rows()));
    }

    @Override
    public EnvSpec spec() {
        return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2));
    }

    @Override
    public void reset(Episode episode) {
        x = 0;
    }

    @Override
    public void step(Action action, Step step) {
        x++;
    }

    @Override
    public void observe(Observation out) {
        out.put(x);
    }

    @Override
    public List<Solid> solids() {
        return List.of(new Solid(new Geometry.Sphere(0.5), Pose.at(x, 0, 0), new Color(1, 1, 1)));
    }

    @Override
    public double stepSeconds() {
        return 0.008;
    }
}
