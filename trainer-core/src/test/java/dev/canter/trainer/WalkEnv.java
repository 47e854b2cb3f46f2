package dev.canter.trainer;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A noisy walk far from the origin, with both kinds of action and of ending, and a goal that recedes as a curriculum.
 */
public class WalkEnv implements Env, Saveable {
    private double position;
    private int lesson;

    @Override
    public EnvSpec spec() {
        return EnvSpec.of(
                        ObservationSpace.vector(2),
                        ActionSpace.continuous(1, -1, 1).and(ActionSpace.discrete(2)))
                .withTimeLimit(5);
    }

    @Override
    public void reset(Episode episode) {
        lesson = episode.hasNumber() ? 0 : lesson + 1;
        position = episode.random().nextDouble(-1, 1);
    }

    @Override
    public void step(Action action, Step step) {
        position +=
                action.continuous() + 0.1 * action.discrete() + step.random().nextDouble(-0.2, 0.2);
        step.reward(position);
        if (position > 1 + 0.1 * lesson) step.terminate();
    }

    @Override
    public void observe(Observation out) {
        out.put((float) (100 + position), lesson);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeDouble(position);
        out.writeInt(lesson);
    }

    @Override
    public void load(DataInput in) throws IOException {
        position = in.readDouble();
        lesson = in.readInt();
    }
}
